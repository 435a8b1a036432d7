"""A solver that knows a lesson's rule and reads the labels, with none of the package's code."""

import re
import string
from fractions import Fraction

CAPITALS = {f"Capital of land {n}?": f"City {n}" for n in range(30)}
VERBS, NOUNS = ["run", "jump", "swim", "climb", "eat"], ["cat", "tree", "book", "house", "cup"]
ANIMALS = {"perro": "dog", "gato": "cat", "caballo": "horse", "pájaro": "bird"}
ANIMALS |= {"vaca": "cow", "oveja": "sheep", "ratón": "mouse", "conejo": "rabbit"}
FILES = {
    "pairs": "".join(f"{word},{meaning}\n" for word, meaning in ANIMALS.items()),
    "meanings": "big\tgrande, gros\nlarge\tgros\nlarge\tample\n"
    "half\t1/2\n50%\t0.5\n2+2\t4\nto go\taller\n",
    "words": "Spelling words\nbecause\ndon't\nwell-known\n",
    "quiz": "question,right,wrong,wrong\n"
    + "".join(
        f"{q},{a},{a.replace('City', 'Town')},{a.replace('City', 'Port')}\n"
        for q, a in CAPITALS.items()
    ),
    "verbs": "right,wrong\n" + "".join(f"{v},{n}\n" for v, n in zip(VERBS, NOUNS, strict=True)),
}


def options_for(lesson):
    return {"lesson_file": FILES[lesson].encode()} if lesson in FILES else {"lesson": lesson}


def value_of(text, x=None):
    """By Python's own arithmetic, in fractions. A time is its hour and minute."""
    if ":" in text:
        return tuple(map(int, text.split(":")))
    text = re.sub(r"(\d+) (\d+/\d+)", r"(\1+\2)", text).replace("% of", "/100*")
    text = re.sub(r"(?<![\d.x])(\d+/\d+)", r"(\1)", re.sub(r"(\d)([x(])", r"\1*\2", text))
    text = re.sub(r"[\d.]+", r"Fraction('\g<0>')", text.translate(str.maketrans("−×÷", "-*/")))
    return eval(text, {"Fraction": Fraction, "x": x})


def is_right(question, answer):
    if question in CAPITALS | ANIMALS:
        return answer == (CAPITALS | ANIMALS)[question]
    left, _, right = question.partition("=")
    if right:
        return value_of(left, value_of(answer)) == value_of(right.strip(), value_of(answer))
    return value_of(question) == value_of(answer)


def answer_to(question):
    """To a sum of whole numbers."""
    return str(value_of(question))


def rule_of(lesson):
    """Whether a label may be the step with that number, from 0; and how many steps, if fixed."""
    kind, _, rest = lesson.partition(":")
    terms = rest.split(",")
    if kind in ("find", "verbs"):
        return (lambda label, _: label in (terms if rest else VERBS)), None
    if kind == "multiples":
        return (lambda label, _: int(label) % int(rest) == 0), None
    if kind == "count":
        first, step = int(terms[0]), int(terms[1]) - int(terms[0])
        return (lambda label, n: int(label.replace("−", "-")) == first + n * step), None
    if kind == "spell":
        letters = "".join(terms).lower()
    else:
        first, last = (rest or "a-z").split("-")
        letters = (
            string.ascii_letters[string.ascii_letters.index(first) :].partition(last)[0] + last
        )
    return (lambda label, n: label.lower() == letters[n : n + 1].lower()), len(letters)


def ways_by_rule(lesson, labels, entrance):
    """Every walk that goes on for as long as it can. `labels` are by column and row."""
    fits, _ = rule_of(lesson)

    def walks(way):
        x, y = way[-1]
        beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        onward = [
            at for at in beside if at in labels and at not in way and fits(labels[at], len(way))
        ]
        return [walk for at in onward for walk in walks([*way, at])] or [way]

    return walks([entrance]) if fits(labels[entrance], 0) else []


def ways_by_answers(labels, answers, entrance):
    def walks(way):
        onward = [to for at, to, text in answers if at == way[-1] and is_right(labels[at], text)]
        return [walk for to in onward if to not in way for walk in walks([*way, to])] or [way]

    return walks([entrance])
