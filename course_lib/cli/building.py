import argparse
from typing import Any


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    pass
