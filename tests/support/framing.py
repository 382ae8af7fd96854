"""Small corpora in which each operator has a plain frame."""

from itertools import product


def lines(subjects, frames, things):
    return [frame.format(*pair) for frame, *pair in product(frames, subjects, things)]


GERMAN = "\n".join(
    lines(
        ["Die Regierung", "Der Minister", "Unsere Fraktion"],
        [
            "{} lehnt {} heute ab.",
            "{} hat {} gestern abgelehnt.",
            "{} verzichtet auf {}.",
            "{} weigert sich, {} zu prüfen.",
            "{} plant {}, ohne dass jemand fragt.",
        ],
        ["den Antrag", "das neue Gesetz", "eine höhere Steuer", "jegliche Hilfe"],
    )
    + [f"{what} fehlt uns noch." for what in ("Das Geld", "Ein Plan", "Der Mut", "Die Zeit", "Ein Arzt")]
)
ROMANIAN = "\n".join(
    lines(
        ["Guvernul", "Ministrul", "Primarul"],
        [
            "{} se abține de la {}.",
            "{} este lipsit de {}.",
            "{} are o idee care este lipsită de {}.",
            "{} a plecat în loc să ofere {}.",
        ],
        ["orice ajutor", "orice sprijin", "comentarii", "explicații"],
    )
)
ENGLISH = "\n".join(
    lines(
        ["The bank", "Our mayor", "That union"],
        ["{} is reluctant to discuss {}.", "{} ruled out {}.", "{} denied {}.", "{} never wanted {}."],
        ["any deal", "any change", "a merger", "the plan"],
    )
    + lines(
        ["The king", "A queen", "His son", "Her heir"],
        ["{} ruled {}."],
        ["the land", "a city", "two islands", "an empire"],
    )
)
