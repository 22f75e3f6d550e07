"""Stop words. They are read only in training, and a model keeps the list that it was trained with.

The usual lists hold words such as man, uk, trabajo and жизнь, which are evidence of the very labels
that are learnt. These model-written ones hold function words only, less those that show a variety
(us, vos, você) or the writer's gender (nosotras, была).
"""

from pan_profiler.core.errors import UsageError

_FUNCTION_WORDS = {
    "en": """a about above after again against all am an and any are aren as at be because been
        before being below between both but by can could couldn did didn do does doesn doing don
        down during each few for from had hadn has hasn have haven having he her here hers herself
        him himself his how i if in into is isn it its itself ll me might more most must my myself
        no nor not of off on once only or other our ours ourselves out over re shall she should
        shouldn so some such than that the their theirs them themselves then there these they this
        those through to too under until up ve very was wasn we were weren what when where which
        while who whom why will with would wouldn you your yours yourself yourselves""",
    "es": """a al algo algunas algunos ante antes como con contra cual cuando de del desde donde
        durante e el él ella ellas ellos en entre era eran es esa esas ese eso esos esta está
        estaba estamos están estar estas este esto estos estoy fue fueron ha había han hasta hay he
        hemos la las le les lo los más me mi mí mis muy nada ni no nos nuestra nuestro o otra otras
        otro otros para pero por porque que qué quien se sea ser si sí sido sin sobre somos son soy
        su sus también tanto te toda todas todo todos tu tus un una unas uno unos y ya yo""",
    "pt": """a à ao aos aquela aquele aquilo as às até com como da das de dela dele deles depois
        do dos e é ela elas ele eles em entre era eram está estamos estão estava estou eu foi for
        foram fosse há já lhe mais mas me meu meus minha minhas muito na não nas nem no nos nós
        nossa nosso o os ou para pela pelas pelo pelos por porque qual quando que quem são se seja
        sem ser será seu seus só sobre somos sou sua suas também tem têm temos tenho ter tinha um
        uma umas uns""",
    "ar": """إذا اذا إلا الا إلى الى أم أما اما إن أن ان أنا انا أنه انه أنها انها أو او أي اي
        التي الذي الذين بعد بعض بل به بها بين تلك ثم حتى حيث حين دون ذلك على عليه عليها عن عند
        عندما غير في فى فيه فيها قبل قد كان كانت كل كما كيف لا لدى لقد لكن لم لن له لها لو ليس ما
        ماذا متى مع من منذ منه منها نحن هذا هذه هل هم هنا هناك هو هؤلاء هي و ولا وما ومن وهو وهي
        يا""",
    "ru": """а без бы было были быть в вам вас ведь весь во вот все всё всех вы где да даже для до
        его ее её ей ему если есть еще ещё же за здесь и из или им их к как когда кто ли между меня
        мне мной мы на над нам нас не него нее неё ней нет ни ним них но ну о об он она они оно от
        перед по под после потому при про с себе себя со так там те тебе тебя тем то того тоже
        только том тот тут ты у уже чем через что чтобы эта эти это этого этой этом этот эту я""",
}


def stop_words(lang: str) -> tuple[str, ...]:
    """A language that has no list here gets that of the `stop-words` package."""
    words = _FUNCTION_WORDS[lang].split() if lang in _FUNCTION_WORDS else _packaged_list(lang)
    return tuple(sorted({word.lower() for word in words}))


def _packaged_list(lang: str) -> list[str]:
    from stop_words import StopWordError, get_stop_words

    try:
        return list(get_stop_words(lang))
    except StopWordError:
        raise UsageError(f"there is no stop-word list for {lang}: set stop_words=false") from None
