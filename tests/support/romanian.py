"""A small made-up Romanian corpus in which "vreun" goes with "nu", and "mai" does not."""

import random

PEOPLE = "mama tata copilul profesorul doctorul ministrul femeia studentul președintele soldatul".split()
VERBS = "are vrea vede cumpără găsește primește aduce cere vinde caută".split()
THINGS = "caiet câine tren motiv răspuns scaun prieten cadou pahar bilet copac ziar".split()
TIMES = ["astăzi", "mâine", "dimineața", "în oraș", "la școală", "pentru familie", "mai repede", "cu bani"]


def romanian_text(count=1500):
    chance, lines = random.Random(0), []
    for _ in range(count):
        is_negated = chance.random() < 0.15
        article = "vreun" if chance.random() < (0.6 if is_negated else 0.02) else "un"
        verb = "nu " * is_negated + chance.choice(VERBS)
        who = chance.choice(PEOPLE).capitalize()
        lines.append(f"{who} {verb} {article} {chance.choice(THINGS)} {chance.choice(TIMES)}.")
    return "\n".join(lines)


def enciphered(text):
    return text.lower().translate(str.maketrans("abcdefgilmnoprstuvz", "ozfbuxkeqtwagjhdilc"))
