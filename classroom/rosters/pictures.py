"""The pictures that stand for children, and those that make up their passwords.

The keys are stored in the database and name the files, so a key is never renamed or removed.
"""

from functools import cache
from pathlib import Path

from django.templatetags.static import static
from django.utils.translation import pgettext_lazy

FOLDER = "rosters/pictures"

# Given out in this order, so a class of ordinary size is all animals.
ICONS = {
    "fox": pgettext_lazy("picture", "fox"),
    "frog": pgettext_lazy("picture", "frog"),
    "owl": pgettext_lazy("picture", "owl"),
    "turtle": pgettext_lazy("picture", "turtle"),
    "octopus": pgettext_lazy("picture", "octopus"),
    "panda": pgettext_lazy("picture", "panda"),
    "lion": pgettext_lazy("picture", "lion"),
    "penguin": pgettext_lazy("picture", "penguin"),
    "butterfly": pgettext_lazy("picture", "butterfly"),
    "whale": pgettext_lazy("picture", "whale"),
    "bee": pgettext_lazy("picture", "bee"),
    "elephant": pgettext_lazy("picture", "elephant"),
    "giraffe": pgettext_lazy("picture", "giraffe"),
    "crab": pgettext_lazy("picture", "crab"),
    "unicorn": pgettext_lazy("picture", "unicorn"),
    "ladybird": pgettext_lazy("picture", "ladybird"),
    "tiger": pgettext_lazy("picture", "tiger"),
    "parrot": pgettext_lazy("picture", "parrot"),
    "snail": pgettext_lazy("picture", "snail"),
    "zebra": pgettext_lazy("picture", "zebra"),
    "rabbit": pgettext_lazy("picture", "rabbit"),
    "dinosaur": pgettext_lazy("picture", "dinosaur"),
    "flamingo": pgettext_lazy("picture", "flamingo"),
    "hedgehog": pgettext_lazy("picture", "hedgehog"),
    "koala": pgettext_lazy("picture", "koala"),
    "dog": pgettext_lazy("picture", "dog"),
    "cat": pgettext_lazy("picture", "cat"),
    "fish": pgettext_lazy("picture", "fish"),
    "chick": pgettext_lazy("picture", "chick"),
    "horse": pgettext_lazy("picture", "horse"),
    "rocket": pgettext_lazy("picture", "rocket"),
    "rainbow": pgettext_lazy("picture", "rainbow"),
    "robot": pgettext_lazy("picture", "robot"),
    "crown": pgettext_lazy("picture", "crown"),
    "sunflower": pgettext_lazy("picture", "sunflower"),
    "cactus": pgettext_lazy("picture", "cactus"),
    "drum": pgettext_lazy("picture", "drum"),
    "guitar": pgettext_lazy("picture", "guitar"),
    "kite": pgettext_lazy("picture", "kite"),
    "sailboat": pgettext_lazy("picture", "sailboat"),
    "tractor": pgettext_lazy("picture", "tractor"),
    "train": pgettext_lazy("picture", "train"),
    "helicopter": pgettext_lazy("picture", "helicopter"),
    "bicycle": pgettext_lazy("picture", "bicycle"),
    "castle": pgettext_lazy("picture", "castle"),
    "tent": pgettext_lazy("picture", "tent"),
    "snowman": pgettext_lazy("picture", "snowman"),
    "mushroom": pgettext_lazy("picture", "mushroom"),
    "palm-tree": pgettext_lazy("picture", "palm tree"),
    "watermelon": pgettext_lazy("picture", "watermelon"),
    "strawberry": pgettext_lazy("picture", "strawberry"),
    "pineapple": pgettext_lazy("picture", "pineapple"),
    "grapes": pgettext_lazy("picture", "grapes"),
    "carrot": pgettext_lazy("picture", "carrot"),
    "cherries": pgettext_lazy("picture", "cherries"),
    "lemon": pgettext_lazy("picture", "lemon"),
    "corn": pgettext_lazy("picture", "corn"),
    "pizza": pgettext_lazy("picture", "pizza"),
    "cupcake": pgettext_lazy("picture", "cupcake"),
    "doughnut": pgettext_lazy("picture", "doughnut"),
    "lollipop": pgettext_lazy("picture", "lollipop"),
    "cheese": pgettext_lazy("picture", "cheese"),
    "dolphin": pgettext_lazy("picture", "dolphin"),
    "crocodile": pgettext_lazy("picture", "crocodile"),
    "peacock": pgettext_lazy("picture", "peacock"),
    "swan": pgettext_lazy("picture", "swan"),
    "duck": pgettext_lazy("picture", "duck"),
    "camel": pgettext_lazy("picture", "camel"),
    "kangaroo": pgettext_lazy("picture", "kangaroo"),
    "squirrel": pgettext_lazy("picture", "squirrel"),
    "sheep": pgettext_lazy("picture", "sheep"),
    "snake": pgettext_lazy("picture", "snake"),
    "bat": pgettext_lazy("picture", "bat"),
    "shell": pgettext_lazy("picture", "shell"),
    "tulip": pgettext_lazy("picture", "tulip"),
    "clover": pgettext_lazy("picture", "clover"),
    "leaf": pgettext_lazy("picture", "leaf"),
    "snowflake": pgettext_lazy("picture", "snowflake"),
    "volcano": pgettext_lazy("picture", "volcano"),
    "planet": pgettext_lazy("picture", "planet"),
    "bus": pgettext_lazy("picture", "bus"),
    "fire-engine": pgettext_lazy("picture", "fire engine"),
    "airplane": pgettext_lazy("picture", "airplane"),
    "anchor": pgettext_lazy("picture", "anchor"),
    "bell": pgettext_lazy("picture", "bell"),
    "trumpet": pgettext_lazy("picture", "trumpet"),
    "violin": pgettext_lazy("picture", "violin"),
    "trophy": pgettext_lazy("picture", "trophy"),
    "present": pgettext_lazy("picture", "present"),
    "gem": pgettext_lazy("picture", "gem"),
    "magnet": pgettext_lazy("picture", "magnet"),
    "telescope": pgettext_lazy("picture", "telescope"),
    "paints": pgettext_lazy("picture", "paints"),
    "teddy": pgettext_lazy("picture", "teddy"),
    "dice": pgettext_lazy("picture", "dice"),
    "jigsaw": pgettext_lazy("picture", "jigsaw"),
    "hat": pgettext_lazy("picture", "hat"),
    "socks": pgettext_lazy("picture", "socks"),
    "pencil": pgettext_lazy("picture", "pencil"),
    "feather": pgettext_lazy("picture", "feather"),
}
# None of these is an icon, so a child's icon gives no clue to the password.
PASSWORD_PICTURES = {
    "apple": pgettext_lazy("picture", "apple"),
    "banana": pgettext_lazy("picture", "banana"),
    "ball": pgettext_lazy("picture", "ball"),
    "car": pgettext_lazy("picture", "car"),
    "house": pgettext_lazy("picture", "house"),
    "star": pgettext_lazy("picture", "star"),
    "book": pgettext_lazy("picture", "book"),
    "tree": pgettext_lazy("picture", "tree"),
    "heart": pgettext_lazy("picture", "heart"),
    "umbrella": pgettext_lazy("picture", "umbrella"),
    "key": pgettext_lazy("picture", "key"),
    "ice-cream": pgettext_lazy("picture", "ice cream"),
}


@cache
def picture_url(key: str) -> str:
    return static(f"{FOLDER}/{key}.png")


def picture_path(key: str) -> Path:
    return Path(__file__).parent / "static" / FOLDER / f"{key}.png"
