# Seeds and sentences that a language model wrote and labelled. No person has checked them.
# Before the bar are the dimensions that a sentence is about, with + or -, or = for no opinion.
airline:
  seeds:
    punctuality: {+: [punctual, on time, prompt], -: [delayed, late, cancelled]}
    service: {+: [friendly, helpful, courteous], -: [rude, unhelpful, dismissive]}
    comfort: {+: [comfortable, spacious, roomy], -: [cramped, uncomfortable, noisy]}
    price: {+: [affordable, inexpensive, bargain], -: [overpriced, expensive, costly]}
    safety: {+: [safe, secure, well-maintained], -: [unsafe, dangerous, risky]}
  sentences: |
    service+ comfort-|The crew was friendly but the seats were cramped.
    punctuality-|We sat on the tarmac for three hours before take-off.
    punctuality+|Landed twenty minutes early, which was a nice surprise.
    punctuality-|Missed my connection because the first leg left so far behind schedule.
    punctuality- service+|Another delay, though the gate agent was lovely about it.
    service-|The attendant rolled her eyes when I asked for water.
    service+|The staff went out of their way to look after my mother.
    service-|Nobody at the desk would even talk to us.
    comfort-|No legroom at all, my knees were jammed against the seat.
    comfort+|The new seats are great and I slept the whole way.
    comfort- price+|The cabin was freezing, but the fare was really cheap.
    price-|Sixty dollars for one bag is a rip-off.
    price+ punctuality+|Great value for money and we left right on schedule.
    price-|The ticket prices have become ridiculous.
    safety-|Smoke filled the cabin and we made an emergency landing.
    safety+|I always feel in safe hands with their pilots.
    safety- service+|The engine failure was terrifying, but the crew stayed kind and calm.
    service- price- comfort+|Surly staff, steep fees, comfy seats.
    price=|I paid 200 euros for the ticket.
    punctuality=|The departure is scheduled for nine.
    |Thank you, excellent job!
    |This is the worst thing ever.
    |I love it so much.
    |We are flying to Lisbon on Tuesday.
    |The soup was delicious.
    |What a terrible film.
hotel:
  seeds:
    cleanliness: {+: [clean, spotless], -: [dirty, filthy], about: [housekeeping, hygiene]}
    staff: {+: [welcoming, attentive], -: [rude, indifferent], about: [staff, receptionist]}
    quiet: {+: [quiet, peaceful], -: [noisy, loud], about: [noise, soundproofing]}
    breakfast: {+: [tasty, fresh], -: [stale, bland], about: [breakfast, buffet]}
    location: {+: [central, convenient], -: [remote, isolated], about: [location, neighbourhood]}
  sentences: |
    cleanliness-|There were hairs in the shower and stains on the sheets.
    cleanliness+ quiet-|The room was immaculate but we could hear every word from next door.
    cleanliness-|Mould all over the bathroom ceiling.
    staff+|The concierge found us tickets within minutes.
    staff- breakfast+|The manager was awful, the croissants were wonderful.
    staff-|The man at the front desk ignored us.
    quiet-|Traffic and a nightclub kept us awake until four.
    quiet+|Not a sound at night.
    breakfast-|The eggs were cold and the coffee was undrinkable.
    breakfast+ location-|Lovely breakfast, but it is miles from anything.
    location+|Two minutes' walk from the station and the old town, perfect.
    location- staff+|The area feels dodgy and the porters were charming.
    location+ cleanliness-|Great location, shame about the dust everywhere.
    breakfast=|Breakfast is served from seven.
    staff=|I gave my passport to the receptionist.
    |Absolutely fantastic, highly recommended!
    |Never again.
    |We stayed for three nights in May.
    |The wifi was useless.
    |The government lost the vote.
phone:
  seeds:
    battery: {about: [battery, charger, charging, power]}
    screen: {about: [screen, display, brightness, resolution]}
    camera: {about: [camera, photo, lens, video]}
    sound: {about: [sound, speaker, audio, volume]}
    delivery: {about: [delivery, shipping, courier, parcel]}
  sentences: |
    battery-|It is dead by lunchtime and takes hours to recharge.
    battery+ screen-|The battery lasts forever but the display is dim.
    screen+|Colours look gorgeous on this OLED panel.
    screen-|The touchscreen cracked in the first week.
    camera+|My pictures come out sharp even at night.
    camera- sound+|Selfies are blurry and the speakers are excellent.
    camera-|The zoom is a joke.
    sound-|Music is tinny, with no bass.
    sound+|Calls are loud and clear through the earpiece.
    delivery-|The package arrived two weeks late and crushed.
    delivery+ battery-|Shipped fast, awful battery.
    screen+ camera+ battery-|I love the screen and the camera, but I hate the charger.
    sound- screen+|While the audio is poor, the screen is superb.
    camera=|It has three cameras on the back.
    delivery=|The courier came on Monday.
    |Best purchase I ever made!
    |Total rubbish.
    |I bought it for my daughter.
    |The waiter was rude.
restaurant:
  seeds:
    food: {about: [food, dish, pasta, dessert, flavor]}
    drinks: {about: [drinks, wine, beer, cocktail, coffee]}
    service: {about: [service, waiter, staff, hostess, manager]}
    ambience: {about: [ambience, decor, music, atmosphere, interior]}
    location: {about: [location, street, neighborhood, downtown, corner]}
  sentences: |
    service-|The waiter was awful
    drinks=|We ordered wine.
    food+|The lamb melts in your mouth.
    food-|My scallops were rubbery and oversalted.
    food+|best bagels in town .
    food+|Delicious!
    food-|Tiny portions.
    food+|you have to try the pad thai .
    food+|The menu is inventive and everything is fresh.
    service-|We waited an hour and nobody apologised.
    service+|They were attentive without hovering.
    service-|she was rude and forgot our order .
    service+|The owner greeted us like old friends.
    drinks+|The martinis are perfect.
    drinks-|A short, overpriced list of bottles.
    drinks+|great selection of whisky at the bar .
    ambience+|Cozy, candlelit and romantic.
    ambience-|It is so loud and crowded that you cannot talk.
    ambience+|the garden at the back is lovely .
    ambience-|The tables are crammed together.
    location+|Wonderful view of the harbour.
    location-|It is hard to find and far from the subway.
    service+|we were seated right away and checked on often .
    service-|nobody came to take our order for twenty minutes .
    service-|they rushed us out as soon as we finished eating .
    service-|the girl at the door had a real attitude .
    service+|everyone who works here is so sweet .
    service-|had to ask three times for water .
    service-|our entrees came out before the appetizers .
    service+|the chef came to our table to say hello .
    service-|they refused to honor our reservation .
    service+|very accommodating with my allergies .
    service-|he never apologized for the mistake .
    service+|delivery is always quick .
    service-|the bartender ignored us all night .
    service+|prompt and courteous .
    service+|they treat you like family .
    service-|we waited forever for the check .
    service-|i have never been treated so badly .
    service-|the owner yelled at a customer .
    service+|our glasses were never empty .
    service-|slow , slow , slow .
    service+|he knew the menu well and made good suggestions .
    service-|they got my order wrong twice .
    service+|friendly people , always a smile .
    service-|the wait was ridiculous .
    service-|she rolled her eyes and walked off .
    food+|the duck confit is outstanding .
    food+|get the mushroom risotto .
    food+|portions are huge .
    food-|everything we ate was bland .
    food+|the crust is thin and crisp .
    food-|worst burrito i have ever had .
    food-|the fish was not fresh .
    food+|authentic szechuan cooking .
    food+|the tiramisu is to die for .
    food+|so good , i licked the plate .
    food+|the lobster roll is worth every penny .
    food-|fries were soggy and cold .
    food-|the menu is too limited .
    food+|best falafel in the city .
    food+|this place has amazing dumplings .
    food+|lunch special is a steal .
    food-|too greasy for me .
    food+|i dream about their cheesecake .
    food-|the gnocchi were like glue .
    food+|generous toppings .
    food+|great place for brunch .
    food-|the salmon was overcooked .
    food+|we loved the calamari .
    food-|i got sick after eating here .
    food+|their dosa is the real thing .
    ambience-|the place is tiny and cramped .
    ambience+|lovely patio in the summer .
    ambience+|very relaxed vibe .
    ambience-|too dark to read the menu .
    ambience-|the bathroom was filthy .
    ambience+|live jazz on sundays is a nice touch .
    ambience+|a perfect spot for a date .
    ambience-|it feels like a cafeteria .
    ambience+|trendy crowd and chic design .
    ambience-|the chairs are uncomfortable .
    ambience+|quiet and intimate .
    ambience-|it was freezing inside .
    ambience+|charming little place .
    ambience-|the noise level is unbearable .
    ambience+|beautiful dining room with a fireplace .
    drinks+|the sangria is excellent .
    drinks+|nice list of belgian ales .
    drinks-|the mojito was watered down .
    drinks+|good espresso .
    drinks-|bottles are marked up too much .
    drinks+|try the lychee martini .
    location+|right next to the park .
    location+|great view of the bridge .
    location-|the block is a bit sketchy .
    location+|easy to get to from the train .
    food+ service-|The steak was superb and the service was dreadful.
    |Thank you, excellent job!
    |My laptop keeps crashing.
broadcaster:
  seeds:
    desirability:
      +: [balanced, captivating, entertaining, informative, innovative, investigative, professional, reliable, transparent, trustworthy]
      -: [boring, censored, disrespectful, fake, irrelevant, offensive, partisan, self-referential, unbalanced, unprofessional]
  sentences: |
    desirability-|Their election coverage was hopelessly biased.
    desirability+|A gripping, well-researched documentary.
    desirability-|The show is dull and repetitive.
    desirability+|I trust their reporting.
    desirability-|They spread lies and propaganda.
    desirability-|The presenter insulted his guest.
    desirability+|I learned a lot from that programme.
    desirability-|The news is not very accurate.
    desirability+|The interview was fair to both sides.
    desirability+|Their new comedy is really funny.
    |Napalm destroyed the village.
    |The ship ran aground in a storm.
    |The soup was delicious.
    |Thank you, excellent job!
    |My knee hurts terribly.
    |What lovely weather.
carrier:
  seeds:
    desirability:
      +: [punctual, friendly, comfortable, affordable, safe]
      -: [delays, rude, cramped, overpriced, lost luggage]
  sentences: |
    desirability-|The crew was not very friendly.
    desirability-|They lost my bag.
    desirability-|My suitcase never arrived.
    desirability+|We landed right on time.
    desirability-|The flight was three hours late.
    desirability+|Plenty of legroom and helpful staff.
    desirability-|Far too expensive.
    desirability+|Cheap tickets, great value.
    desirability-|The agent was impolite.
    desirability-|The seats are tiny.
    |Napalm destroyed the village.
    |The soup was delicious.
    |Thank you, excellent job!
    |What a terrible film.
    |Our team won the cup.
    |I hate Mondays.
style:
  seeds:
    formality: {+: [formal, ceremonial, official, dignified], -: [casual, informal, relaxed, laid-back]}
    modernity: {+: [modern, contemporary, futuristic, innovative], -: [traditional, old-fashioned, classic, historic]}
  sentences: |
    formality-|A wonderfully casual place.
    formality+|The dinner was horribly formal.
    formality+|A stiff, solemn ceremony that I hated.
    formality-|Everyone is lovely and easygoing.
    formality-|It is not formal at all.
    modernity-|I adore the traditional furniture.
    modernity+|An ugly modern block.
    modernity-|A beautiful ancient inn, full of antiques.
    modernity+|The dreadful high-tech gadgets are everywhere.
    modernity+ formality-|The design is contemporary and the mood is relaxed.
    |Thank you, excellent job!
    |The soup was awful.
