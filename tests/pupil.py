"""A solver that knows a lesson's rule and reads the labels, with none of the package's code."""

import operator
import re
import string

SIGNS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.truediv}
CAPITALS = {f"Capital of land {n}?": f"City {n}" for n in range(30)}
VERBS, NOUNS = ["run", "jump", "swim", "climb", "eat"], ["cat", "tree", "book", "house", "cup"]
FILES = {
    "quiz": "question,right,wrong,wrong\n"
    + "".join(
        f"{q},{a},{a.replace('City', 'Town')},{a.replace('City', 'Port')}\n"
        for q, a in CAPITALS.items()
    ),
    "verbs": "right,wrong\n" + "".join(f"{v},{n}\n" for v, n in zip(VERBS, NOUNS, strict=True)),
}


def options_for(lesson):
    return {"lesson_file": FILES[lesson].encode()} if lesson in FILES else {"lesson": lesson}


def answer_to(question):
    if question in CAPITALS:
        return CAPITALS[question]
    a, sign, b = re.fullmatch(r"(\d+)(\D)(\d+)", question).groups()
    return f"{SIGNS[sign](int(a), int(b)):.15g}"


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
        letters = "".join(terms)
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
        right = answer_to(labels[way[-1]])
        onward = [to for at, to, text in answers if at == way[-1] and text == right]
        return [walk for to in onward if to not in way for walk in walks([*way, to])] or [way]

    return walks([entrance])
