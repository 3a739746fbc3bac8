"""The words by which a sentence about dice is understood, in the languages that we know."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ENGLISH_ROLLS = _words("roll rolls rolled rolling throw throws thrown")
ROLLS = ENGLISH_ROLLS | _words(
    """würfle würfel würfele würfelt würfeln wirf werft werfen wurf  lance lancez lancer jette jetez jeter jet
    tira tirad tirar tirate tirare tirada tiro lanza lanzad lanzar lancia lanciate role rolar jogue rola
    gooi werp slå rulla kast kasta rzuć rzut rzućcie hoď hoďte hod dobj heitä
    брось бросьте бросок бросить киньте кинь"""
)

# Words that leave the dice as they are named: articles, and the ways to say "and look at the table below".
HARMLESS = ROLLS | _words(
    """a an the this these that each of on in from against to at and then now just simply once
    die dice table tables chart list column columns row following below here indicated appropriate
    consult consulting check see read look up refer find compare use result results outcome it
    ein eine einen einem einmal mit auf in der die das dieser diese folgenden folgende tabelle unten und dann ergebnis
    sieh schau nach lies ab
    un une le la les ce cette sur dans et puis consulte consultez tableau suivant suivante ci-dessous dé de résultat
    uno una el en esta y consulta tabla siguiente dado resultado  il su sulla questa e tabella seguente risultato
    um uma na nesta tabela abaixo seguinte  een op deze tabel  ett på tabellen nedan och
    i w tabeli tabelę sprawdź wynik kością  v tabulce kostkou  и по на в таблице таблицу ниже кубик результат"""
)

# Phrases that are harmless as a whole, though some of their words are not.
HARMLESS_PHRASES = re.compile(
    r"\b(?:(?:choose|pick|select)(?: one| freely)?,? or(?= roll)"
    r"|or (?:just |simply )?(?:choose|pick|select)(?: one)?(?= *(?:$|[.:,)]|from\b|on\b))"
    r"|(?:per|every (?:\d+|two|three|four|six|ten)) "
    r"(?:minute|hour|watch|day|night|week|month|round|turn|mile|hex|room)e?s?"
    r"|(?<=each column )and combine the results)",
    re.IGNORECASE,
)

# Words that open a clause about when or why to roll, whose other words we needn't know.
ENGLISH_OCCASIONS = _words("when whenever if to for at each every after before during in on upon while")
OCCASIONS = _words("für wenn pour quand lorsque si para cuando quando se voor när dla gdy pro když для когда если")

# Words that join on something more. A clause of unknown words must stop at them.
JOINERS = _words(
    """and or but with without using then except unless instead by than
    und oder mit ohne et ou avec sans y o con sin e senza com sem met och med i z s и или с без"""
)

# Plainly about changing a roll, even in a title.
CHANGES = re.compile(
    r"\b(?:(?:dis)?adv(?:antage)?|disadv|twice|thrice|(?:two|three|four|\d) times|highest|lowest"
    r"|(?:drop|keep|discard|ignor)\w* (?:the )?(?:one|two|three|\d|high|low|best|worst|better|worse)\w*"
    r"|(?:best|worst|better|worse|higher|lower|middle) (?:of (?:two|three|both|\d)|die|dice|one|two|three|roll|result)"
    r"|explod\w+|re-?roll\w*|plus|minus|add(?:s|ed|ing)?|subtract\w*|modified|your (?:\w+ )?(?:modifier|bonus)"
    r"|(?:vor|nach)teil|zweimal|dreimal|höchste\w*|niedrigste\w*|addier\w*|abzieh\w*|zuzüglich"
    r"|(?:dés)?avantage|fois|ajout\w+|meilleur|moins|(?:des)?ventaja|veces|sum[ae]\w{0,2}|más|menos"
    r"|s?vantaggio|volte|aggiung\w+|più|(?:des)?vantagem|vezes|mais|(?:voor|na)deel|fördel|nackdel"
    r"|przewag\w+|ułatwieni\w+|utrudnieni\w+|razy|dodaj|(?:ne)?výhod\w+|dvakrát|přičt\w+"
    r"|преимуществ\w+|помех\w+|дважды|прибав\w+|добав\w+|плюс|минус)\b"
    r"|[+±×]|(?<![\w-])[-−] ?\d"
)

# What else a sentence may be saying about a roll. Too common to hold against a title.
DICE_TALK = re.compile(
    r"\b(?:two|three|four|five|six(?:es)?|ones|tens|both|pairs?|boosts?|either|doubl\w+|tripl\w+|half|halv\w+|again|extra|additional"
    r"|another|more|fewer|less|per|points?|dots?|ranks?|pool|times"
    r"|bonus\w*|mod(?:s|if\w+)?|penalt\w+|boons?|banes?|edge|score|stat|rating"
    r"|best|worst|better|worse|high(?:er)?|low(?:er)?|(?:larg|small|bigg|great)(?:er|est)|top|bottom|middle|median"
    r"|keep\w*|kept|dropp?\w*|discard\w*|ignor\w+|remov\w+|count\w*|treat\w*|appl(?:y|ies|ied|ying)|adjust\w*|includ\w+"
    r"|increas\w+|decreas\w+|reduc\w+|rais\w+|shift\w*|step\w*|multipl\w+|divid\w+|swap\w*|flip\w*|revers\w+|aces?"
    r"|totals?|sums?|differ\w+|digits?|success\w*|maxim\w+|minim\w+|natural|until|not|never|don't|pick\w*|choos\w+)\b"
)

# "two d6" is not a d6.
COUNTS = _words(
    """two three four five six several many zwei drei vier deux trois quatre dos tres cuatro due tre quattro
    dois duas três twee drie två dwa dwie dwiema trzy dva dvě tři két kaksi два две три of x"""
)

# How an English sentence opens when it describes, rather than instructs.
DESCRIBES = _words("the a an it they there this these those some most all no nobody someone something he she what who")
