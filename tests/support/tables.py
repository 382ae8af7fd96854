import shlex

import pytest

from delearn.tables import Choices, LayoutError


def answered(reader, content, answer):
    """What `reader` gives once its question, which must offer this option, is answered with it."""
    with pytest.raises(LayoutError) as asked:
        reader("table.csv", data=content.encode())
    assert answer in str(asked.value)
    option, argument = shlex.split(answer.removeprefix("--"))
    typed = {"column": [argument], "value": [argument], "header": argument.isdigit() and int(argument)}
    choices = Choices.parse({option: typed.get(option, argument)})
    return reader("table.csv", data=content.encode(), choices=choices).content
