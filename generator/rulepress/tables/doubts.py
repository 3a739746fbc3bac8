"""Whether a sentence does something to a table's roll that none of our words has caught.

The ways to change a roll have no end, but those to merely mention it are few. So any other mention is a doubt.
"""

import re

from rulepress.tables.changing_words import THE_DICE
from rulepress.tables.vocabulary import ROLLS

_THROWS = rf"(?:{'|'.join(sorted(ROLLS))}|wirft|würfelt|lancent|jettent|tiran|lanzan)"
_DIE = r"(?:die|dice|würfel[ns]?|dés?|dados?)"
_THE = (
    r"(?:the|this|that|an?|any|each|every|your|their|all|of|de[rnms]|das|ein\w*|jede\w*|dein\w*|[vz]om|zum|beim"
    r"|les?|du|au|ce|une?|chaque|votre|leur|el|la|los|del|al|una|cada|tu|su|est[ae])"
)
_OUTCOME = r"(?:results?|outcomes?|totals?|\w*ergebnis(?:se[ns]?)?|résultats?|resultados?)"
# In English, "die" and "roll" are verbs too, and in German "die" is "the".
_ROLL = (
    rf"\b(?:{_THE} (?:rolls|(?:\w+ )??(?:roll|throw|w[uü]rf(?:en?|s)?|jets?|lancers?|tiradas?|pips?|dice|würfels?))"
    r"|(?:the|this|that|a|one|each|your|their) die|würfen|dés?|dados?|(?:number|face) rolled)\b"
)
_RESULT = rf"(?:\b{_THE} (?:\w+ )??|^){_OUTCOME}\b"
# A result is also what a row says, so it counts only beside a word of how much or which way.
_AMOUNT = re.compile(
    r"[0-9]|\b(?:one|two|three|up|down|above|below|(?:high|low|bett|nic)er|worse\w*|improv\w+|more|less|half|rank|level"
    r"|eins|zwei|drei|um|mehr|weniger|höher|niedriger|steig\w+|sink\w+|erhöh\w+|ver(?:bess|schlecht|ring)\w+|ab|dazu"
    r"|deux|trois|cran|plus|moins|baiss\w+|mont\w+|augment\w+|diminu\w+|rédui\w+|amélior\w+|retir\w+|décal\w+"
    r"|uno|dos|tres|más|menos|baja\w*|sube\w*|aument\w+|reduc\w+|mejor\w*|empeor\w+|resta\w*)\b"
)
_WHEN = (
    r"(?: *(?:[.:,]|$)| (?:each|every|per|for|to|on|at|when\w*|if|once|below|here|pro|jede\w*|für|auf|wenn"
    r"|chaque|par|pour|sur|quand|cada|por|para|en|al|cuando)\b)"
)
_ONLY_MENTIONS = re.compile(
    "|".join(
        (
            rf"\b{_THROWS} (?:\w+ )?(?:the |a |one |einen |einem |den |un |le |les |el |los )?{_DIE}(?={_WHEN})",
            rf"\b(?:on|with|bei|sur|con) {_THE} (?:\w+ )?(?:of|von|de)\b|^{_THE} \w+ (?:of|von|de) [0-9]",
            r"\b(?:read|consult|check|note|record|writ|describ|narrat|announc|interpret|combin|compar|find|look|see"
            r"|appl|us|tak|mark|reveal|lies|notier|beschreib|vergleich|lis|décri|lee|anot)\w* (?:up |down |out )?"
            rf"(?:the|your|each|this|das|dein|le|votre|el|tu) (?:{_OUTCOME}|rolls?)\b",
            rf"(?:{_ROLL}|{_RESULT}) (?:will )?"
            r"(?:(?:last|mean|show|tell|determine|decide|indicate|give|set|suggest|describe|say)s?"
            r"|applies|(?:secret|hidden|aloud|below|above(?! [0-9]))|gilt|zeigt|bestimmt|bedeutet|entscheidet"
            r"|dure|indique|détermine|donne|décide|dura|indica|determina|decide|muestra)\b",
            r"\b(?:make|mach\w*|fai\w+|haz|haced) (?:a|one|einen|un|una) (?:roll|wurf|jet|tirada)\b",
            r"\b(?:result|outcome)s? of (?:the|a|this) roll\b",
            r"\bas a result\b|\b(?:higher|lower|high|low) (?:rolls|results)\b",
        )
    )
)
# These name no roll, but could hardly be about anything else.
_MOVES = re.compile(
    r"\b(?:any|an?|every|eine|jede|un|tout|cada) [0-9]{1,2} (?:[^\W\d]+ ){1,3}[0-9]{1,2}(?= *(?:[.,;]|$))"
    r"|\b(?:rows?|lines?|entry|entries|zeilen?|lignes?|filas?|líneas?) "
    r"(?:up|down|higher|lower|further|höher|tiefer|weiter|plus|más|arriba|abajo)\b"
    r"|\b(?:next|previous|nächste|vorige) (?:row|zeile)\b"
    r"|\b(?:ligne|fila) (?:suivante|précédente|siguiente|anterior)\b"
    r"|\b(?:bonus|malus|bonificador|penalizador|modifi[ck]\w+) (?:of|von|de) [0-9]|\bnatural [0-9]"
    r"|\b(?:ignore|skip) the \w+ (?:\w+ )?rows?\b|\b(?:odd|even) numbers\b|\broll as many\b"
    rf"|\b(?:second|another) (?:try|attempt|go)\b|{THE_DICE}.*\w+est (?:one )?(?:counts|stands|applies)"
)


def leaves_doubt(gist: str) -> bool:
    """Of a sentence beside a table, in small letters, with its harmless talk taken out."""
    rest = _ONLY_MENTIONS.sub("", gist)
    return bool(_MOVES.search(gist) or re.search(_ROLL, rest) or (re.search(_RESULT, rest) and _AMOUNT.search(rest)))
