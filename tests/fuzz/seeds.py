"""seeds.py TARGET FOLDER: writes a fuzz target's first inputs, from the corpus and the manual."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[2]


def descriptions() -> Iterator[str]:
    for path in sorted(ROOT.glob("tests/corpus/**/*.yaml")):
        yield path.read_text()
    for page in sorted(ROOT.glob("docs/grammar/*.md")):
        yield from re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL)


def problem_seeds() -> Iterator[str]:
    shipped = sorted([*ROOT.glob("configs/*.yaml"), *ROOT.glob("data/template/*.yaml")])
    for text in [*(path.read_text() for path in shipped), *descriptions()]:
        # The files that these name are not there, so they name one that is.
        yield re.sub(r"(?m)^samples.*\n", "", re.sub(r"[-./\w]+\.(c|cpp|py|in|txt)\b", "0", text))


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def layout(items: Any, indent: str = "") -> str:
    text = ""
    for item in listed(items):
        if isinstance(item, dict):
            for head, body in item.items():
                text += f"{indent}{head}\n{layout(body, indent + ' ')}"
        else:
            text += f"{indent}{item}\n"
    return text


def facts(holder: dict[str, Any]) -> str:
    return "; ".join(listed(holder.get("where", [])))


def grammar_seeds() -> Iterator[str]:
    """In the form that fuzz_grammar.c reads, one for each subtask."""
    for text in descriptions():
        problem = yaml.load(text, yaml.BaseLoader)
        hidden = ", ".join(listed(problem.get("hidden", [])))
        for subtask in problem.get("subtasks", [{}]):
            yield f"{layout(problem['input'])}${hidden}@{facts(problem)}@{facts(subtask)}"


def main() -> None:
    target, folder = sys.argv[1:]
    seeds = {"problem": problem_seeds(), "grammar": grammar_seeds()}
    for number, seed in enumerate(seeds.get(target, [])):
        Path(folder, f"seed-{number}").write_text(seed)


if __name__ == "__main__":
    main()
