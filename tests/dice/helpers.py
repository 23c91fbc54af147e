from bot.dice import LoadedDice


class NoDice:
    """Dice for a roll that must be refused before anything is drawn."""

    def draw(self, sides):
        raise AssertionError(f"a d{sides} was drawn")


def loaded(**sizes):
    dice = LoadedDice(NoDice())
    for size, faces in sizes.items():
        dice.load(int(size[1:]), faces)
    return dice
