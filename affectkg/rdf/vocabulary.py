"""Closed namespaces: a misspelt term fails at once. Terms are spelt as in N-Triples."""

import math
from decimal import Decimal

from affectkg.core.lexicon import DECIMALS
from affectkg.core.relations import WORDNET_RELATIONS
from affectkg.core.terms import PARTS_OF_SPEECH


class Namespace:
    """The terms of one vocabulary that affectkg uses, as attributes or items."""

    def __init__(self, prefix: str, iri: str, names: str) -> None:
        self.prefix = prefix
        self.iri = iri
        self.terms = {name: f"<{iri}{name}>" for name in names.split()}
        vars(self).update(self.terms)

    def __getattr__(self, name: str) -> str:
        raise AttributeError(f"{self.prefix}:{name} is not declared in {__name__}")

    def __getitem__(self, name: str) -> str:
        return self.terms[name]


AKG = Namespace(
    "akg",
    "https://w3id.org/affectkg/ontology#",
    """Dimension PolarityDimension Level model hasDimension position positivePole negativePole
    hasLevel minimum maximum SeedValue ExpandedValue WordValue ImportedValue original
    PropagatedValue Label Rating rating distance nearLabel value dimension score confidence
    weight rawScore remainder baseline mainShares split relevanceSplit via key GiverGroup
    groupKind sign ReportRow reportRow labelCount memberCount threshold precision recall f1 pearson
    share channel Given SeedPath Similarity
    NeighbourSimilarity CorpusCompany Proximity SenseMean UnstatedLicence attestation
    Seed partOfSpeech Run Resource method randomSeed parameter polarity hasCompound combines
    Review ReviewedValue SupersededValue origin review verdict term synset otherEnd undoes
    reviewer reason inSense negated quoted modifier baseScore formatVersion
    TopicalDimension TopicSeed GeneralSeed relevance CorpusUse LabelledExample Correction
    Example ClassExample exampleText exampleScore Lesson lesson numbers LeftOutSeed leftOut""",
)
DCAT = Namespace(
    "dcat",
    "http://www.w3.org/ns/dcat#",
    """Catalog Dataset Distribution dataset distribution downloadURL mediaType compressFormat
    version hasVersion hasCurrentVersion previousVersion""",
)
DCT = Namespace(
    "dct",
    "http://purl.org/dc/terms/",
    "creator identifier issued isVersionOf license rights source title",
)
LIME = Namespace("lime", "http://www.w3.org/ns/lemon/lime#", "Lexicon entry language")
MARL = Namespace(
    "marl",
    "http://www.gsi.upm.es/ontologies/marl/ns#",
    """Opinion SentimentAnalysis Positive Neutral Negative hasOpinion hasPolarity polarityValue
    minPolarityValue maxPolarityValue""",
)
NIF = Namespace(
    "nif",
    "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    """Context Phrase OffsetBasedString isString anchorOf referenceContext beginIndex
    endIndex""",
)
ONTOLEX = Namespace(
    "ontolex",
    "http://www.w3.org/ns/lemon/ontolex#",
    """LexicalEntry Form LexicalSense LexicalConcept canonicalForm otherForm writtenRep sense
    isLexicalizedSenseOf denotes""",
)
ONYX = Namespace(
    "onyx",
    "http://www.gsi.upm.es/ontologies/onyx/ns#",
    """Emotion EmotionSet EmotionCategory EmotionModel EmotionAnalysis hasEmotionSet hasEmotion
    hasEmotionCategory hasEmotionIntensity usesEmotionModel""",
)
PROV = Namespace(
    "prov",
    "http://www.w3.org/ns/prov#",
    """Activity Agent Entity Derivation SoftwareAgent entity generatedAtTime qualifiedDerivation
    specializationOf used wasAssociatedWith wasDerivedFrom wasGeneratedBy wasRevisionOf
    wasInformedBy endedAtTime""",
)
RDF = Namespace("rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "type value")
RDFS = Namespace("rdfs", "http://www.w3.org/2000/01/rdf-schema#", "comment label seeAlso")
SD = Namespace(
    "sd",
    "http://www.w3.org/ns/sparql-service-description#",
    """Service Dataset Graph SPARQL11Query endpoint supportedLanguage resultFormat defaultDataset
    defaultGraph""",
)
SKOS = Namespace(
    "skos",
    "http://www.w3.org/2004/02/skos/core#",
    "altLabel closeMatch definition exactMatch notation relatedMatch",
)
VARTRANS = Namespace(
    "vartrans", "http://www.w3.org/ns/lemon/vartrans#", "ConceptualRelation category source target"
)
VOID = Namespace(
    "void",
    "http://rdfs.org/ns/void#",
    """Dataset Linkset triples entities vocabulary uriSpace exampleResource sparqlEndpoint dataDump
    subset linkPredicate subjectsTarget objectsTarget""",
)
WN = Namespace(
    "wn",
    "https://globalwordnet.github.io/schemas/wn#",
    " ".join(["ili", "partOfSpeech", *PARTS_OF_SPEECH.values(), *WORDNET_RELATIONS]),
)
XSD = Namespace(
    "xsd",
    "http://www.w3.org/2001/XMLSchema#",
    "boolean dateTime double float integer language nonNegativeInteger",
)

PREFIXES = {one.prefix: one.iri for one in list(globals().values()) if isinstance(one, Namespace)}

POS_LETTERS = {WN.iri + name: letter for letter, name in PARTS_OF_SPEECH.items()}
"""The letter of each part of speech, by its IRI."""

PRIVATE = {
    AKG.attestation: "corpus sentences",
    AKG.exampleText: "examples' texts",
    AKG.reviewer: "reviewers",
    AKG.reason: "reasons",
}
"""The properties that leave the store only on request, each with what users call its values."""

# Characters are escaped as the store escapes them, so that a content hash can be checked.
_UNPRINTABLE = {chr(code): f"\\u{code:04X}" for code in (*range(32), 127, 0xFFFE, 0xFFFF)}
_SHORT_ESCAPES = {
    "\\": r"\\",
    '"': r"\"",
    "\n": r"\n",
    "\r": r"\r",
    "\t": r"\t",
    "\b": r"\b",
    "\f": r"\f",
}
_ESCAPES = str.maketrans(_UNPRINTABLE | _SHORT_ESCAPES)


def text(value: str, language: str = "") -> str:
    """Spell a string literal, for N-Triples or SPARQL."""
    escaped = value.translate(_ESCAPES)
    return f'"{escaped}"@{language}' if language else f'"{escaped}"'


def typed(value: str, datatype: str) -> str:
    """Spell a literal of a datatype, such as a time."""
    return f"{text(value)}^^{datatype}"


def number(value: float, datatype: str = XSD.double) -> str:
    """Spell a number as the store does, so that storing it changes nothing."""
    digits = f"{value:z.{DECIMALS}f}".rstrip("0").rstrip(".")
    return f'"{digits}"^^{datatype}'


def exact_digits(value: float) -> str:
    """Give the fewest digits that stand for exactly this double, as the store does."""
    return "NaN" if math.isnan(value) else f"{Decimal(repr(float(value))).normalize():zf}"


def exact_number(value: float) -> str:
    """Spell a double that must not be rounded, such as one that a user gave."""
    return f'"{exact_digits(value)}"^^{XSD.double}'


def local_name(iri: str) -> str:
    """Give what follows the last `#` or `/` of an IRI."""
    return iri.rpartition("#" if "#" in iri else "/")[2]
