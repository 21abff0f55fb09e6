"""The one field for files: declaring it, reading it, and what its macro shows."""

from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path

from affectkg.core.previews import FilePreview
from affectkg.errors import InputError
from affectkg.formats.encoding_samples import ENCODINGS
from affectkg.web import uploads
from affectkg.web.messages import in_form_terms
from affectkg.web.private_folder import DAYS_KEPT
from affectkg.web.request_context import RequestContext
from affectkg.web.uploads import KeptFiles
from affectkg.web.workbench.forms import Form

_PACKED = (".zip", ".gz", ".bz2", ".xz")


@dataclass(frozen=True)
class ColumnMenu:
    """A choice among the file's columns. It is posted as an ordinary field."""

    name: str
    label: str
    _: KW_ONLY
    empty: str = "automatic"
    """What it means to choose none."""
    option: str | None = None
    """Its option in the library's messages, if that is not made from its name."""


@dataclass(frozen=True, kw_only=True)
class Upload:
    """A field's files, and how to read them."""

    paths: list[Path]
    name: str
    encoding: str | None
    sheet: str | None
    member: str | None

    @property
    def path(self) -> Path:
        """The file, or the first of several."""
        return self.paths[0]


@dataclass(frozen=True)
class UploadField:
    """A field for a file, with a preview and the menus that go with it."""

    name: str
    _: KW_ONLY
    label: str
    hint: str = ""
    menus: tuple[ColumnMenu, ...] = ()
    multiple: bool = False
    has_texts: bool = False
    has_lexicon: bool = False
    """Whether it may be packed, or in a well-known format that has its own encoding."""

    @property
    def labels(self) -> dict[str, str]:
        """The labels of its menus, by the options that they stand for."""
        return {
            menu.option or f"--{menu.name.replace('_', '-')}": menu.label for menu in self.menus
        }

    def optional(self, context: RequestContext, form: Form) -> Upload | None:
        """Read the field, unless it is empty."""
        shown = self.shown(context, form)
        if shown.is_lost:
            raise InputError(f"The file of “{self.label}” is no longer kept. Choose it again.")
        if shown.files is None or shown.preview is None:
            return None
        if shown.preview.samples and not self.has_lexicon:
            raise InputError(
                f"Choose the “Encoding” in which the words of {shown.files.name} look right."
            )
        sheet = form[f"{self.name}.sheet"] or None
        return Upload(
            paths=shown.files.paths,
            name=shown.files.name,
            encoding=form.optional(f"{self.name}.encoding") if shown.preview.is_text else None,
            sheet=sheet if shown.preview.sheets else None,
            member=form[f"{self.name}.member"] or None,
        )

    def required(self, context: RequestContext, form: Form) -> Upload:
        """Read the field, which must have a file."""
        upload = self.optional(context, form)
        if upload is None:
            raise InputError(f"Choose a file under “{self.label}”.")
        return upload

    def shown(self, context: RequestContext, form: Form) -> "ShownUpload":
        """Give what the macro `field` of uploads/field.html takes."""
        key = form[f"{self.name}.kept"] if context.client.is_local else ""
        files = context.server.uploads.use(key)
        if files is None:
            return ShownUpload(self, form, is_lost=bool(key))
        preview = context.server.uploads.preview(
            files.paths[0],
            encoding=form.optional(f"{self.name}.encoding"),
            sheet=form[f"{self.name}.sheet"] or None,
            member=form[f"{self.name}.member"] or None,
            has_texts=self.has_texts,
        )
        if files.paths[0].suffix.lower() in _PACKED and not self.has_lexicon:
            preview = FilePreview(problem=f"Unpack {files.name} first, and choose what is in it.")
        problem = in_form_terms(preview.problem, self.labels)
        return ShownUpload(self, form, files=files, preview=replace(preview, problem=problem))


@dataclass(frozen=True)
class ShownUpload:
    """An upload field as it stands in one form."""

    field: UploadField
    form: Form
    _: KW_ONLY
    files: KeptFiles | None = None
    preview: FilePreview | None = None
    is_lost: bool = False
    """Whether the form names a file that has since been deleted."""

    encodings = ENCODINGS
    days_kept = DAYS_KEPT

    @property
    def columns(self) -> list[str]:
        """The names of the file's columns, if it is a table."""
        return self.preview.columns if self.preview else []

    @property
    def max_bytes(self) -> int:
        """The limit, for the script to check before it sends a file."""
        return uploads.MAX_UPLOAD_BYTES
