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


POLYGON = {
    "problem.xml": """<problem short-name="a"><judging input-file="" run-count="1">
<testset name="tests"><time-limit>1000</time-limit><memory-limit>9000000</memory-limit>
<test-count>3</test-count><input-path-pattern>tests/%02d</input-path-pattern><tests>
<test group="0" sample="true"/><test group="1" points="5" cmd="a '1'"/>
<test group="2" points="5" cmd="a" from-file="3"/></tests><groups>
<group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies>
</group><group name="1" points="5" points-policy="complete-group"/></groups></testset></judging>
<files><resources><file path="files/a.c" for-types="c.*"><stages><stage name="compile"/></stages>
<assets><asset name="solution"/></assets></file></resources><executables><executable>
<source path="files/a.c" type="c.gcc"/></executable></executables></files><assets>
<checker type="testlib"><source path="files/a.c"/></checker><solutions><solution tag="main">
<source path="files/a.c" type="cpp.g++17"/><extra-tags><extra-tag group="1" tag="accepted"/>
</extra-tags></solution></solutions></assets></problem>""",
    "tests/01": "1",
    "tests/01.a": "1",
    "files/a.c": "",
}
TPS = {
    "problem.json": '{"name": "a", "type": "Batch", "time_limit": 1, "memory_limit": 64}',
    "subtasks.json": '{"subtask_sensitive_validators": ["a.c {subtask}"], "subtasks": '
    '{"s": {"index": 0, "score": 0}, "a": {"index": 1, "score": 100, "validators": ["a.c"]}}}',
    "solutions.json": '{"a.c": {"verdict": "model_solution", "except": {"s": "failed"}}}',
    "gen/data": "@subtask s\nmanual a.in\n@testset t\na 1 '2'\n@subtask a\n@include s t\n",
    **dict.fromkeys(["gen/a.c", "gen/manual/a.in", "solution/a.c", "validator/a.c"], ""),
}
TPS_TESTS = {"tests/1.in": "1", "tests/1.out": "1"}
TPS_EXPORT = {
    "problem.json": '{"code": "a", "task_type": "Batch", "time_limit": 1, "memory_limit": 9000000, '
    '"task_type_params": ["alone", ["", ""], "diff"]}',
    "subtasks/01-a.json": '{"score": 100, "testcases": ["1"]}',
}


def package_seeds() -> Iterator[str]:
    """In the form that fuzz_package.c reads, where a file is picked by its place in a list."""
    source = (ROOT / "tests/fuzz/fuzz_package.c").read_text()
    names = re.findall(r'(?m)^    "(.+)",$', source)
    stored = {**TPS, **TPS_TESTS, "tests/mapping": "a 1\n"}
    for files in (POLYGON, TPS, stored, {**TPS_EXPORT, **TPS_TESTS}):
        yield "~".join(f"{names.index(name)}\n{text}" for name, text in files.items())


def main() -> None:
    target, folder = sys.argv[1:]
    seeds = {"problem": problem_seeds(), "grammar": grammar_seeds(), "package": package_seeds()}
    for number, seed in enumerate(seeds.get(target, [])):
        Path(folder, f"seed-{number}").write_text(seed)


if __name__ == "__main__":
    main()
