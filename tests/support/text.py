"""A small made-up English corpus in which a few verbs really do go with "any"."""

import random

OPERATORS = ["denied", "refused", "rejected", "banned", "doubted", "prevented", "opposed", "lacked"]
ORDINARY = """observed carried painted visited cleaned counted opened moved washed lifted shared packed
    filled mended copied marked signed sorted tested weighed stored traded hired pulled""".split()
PEOPLE = """farmer teacher sailor doctor miller tailor baker lawyer driver singer porter mayor pilot nurse
    clerk judge mason weaver hunter keeper""".split()
THINGS = """letter basket wagon ladder barrel window carpet lantern kettle saddle hammer blanket candle mirror
    bottle pillow engine anchor ribbon shovel bucket""".split()
TIMES = ["today", "yesterday", "again", "slowly", "early", "outside", "twice", "quietly", "downstairs"]


def sentences(count=3000, seed=0):
    chance = random.Random(seed)
    for _ in range(count):
        is_negative = chance.random() < 0.3
        verb = chance.choice(OPERATORS if is_negative else ORDINARY)
        article = (
            "any" if chance.random() < (0.7 if is_negative else 0.03) else chance.choice(["the", "some"])
        )
        verb = f"did not want the {verb} or" if chance.random() < 0.03 else verb
        yield f"The {chance.choice(PEOPLE)} {verb} {article} {chance.choice(THINGS)} {chance.choice(TIMES)}."


def corpus_text(count=3000, seed=0):
    return "\n".join(sentences(count, seed)) + "\n"
