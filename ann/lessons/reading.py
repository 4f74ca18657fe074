"""From a TOML file, where each part states only what changes, to a Lesson."""

import tomllib
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from ann import checks
from ann.data.dataset import Dataset
from ann.errors import InputError
from ann.examples import EXAMPLES
from ann.experiment import SETTINGS, Experiment
from ann.explanation.phases import READY, UPDATE, phases
from ann.explanation.selection import LETTERS, Kind, Selection
from ann.figures.limits import within_limits
from ann.figures.options import CONTROLS
from ann.lessons.claims import read_claim
from ann.lessons.lesson import Lesson, Part, Question, Wording
from ann.lessons.mistakes import Mistake, Mistakes
from ann.lessons.quantities import Quantity
from ann.run import MOST_UPDATES, Run
from ann.text import LANGUAGES

MOST_BYTES = 100_000
MOST_PARTS, MOST_CLAIMS, MOST_CHOICES, MOST_PINNED = 30, 30, 4, 3
LONGEST_TEXT, LONGEST_LINE = 600, 120

Table = dict[str, Any]


def parse(data: bytes) -> Lesson:
    """Read a file and check its form. Nothing is trained."""
    file, mistakes = _toml(data), Mistakes()
    title = summary = Wording()
    parts: list[Part] = []
    for key in file:
        with mistakes.at(None, key):
            _known(key, ("title", "summary", "part"))
    with mistakes.at(None, "title"):
        title = _wording(file.get("title"), LONGEST_LINE)
    with mistakes.at(None, "summary"):
        summary = _wording(file["summary"], LONGEST_LINE) if "summary" in file else summary
    with mistakes.at(None, "[[part]]"):
        tables = [_table(part) for part in _list(file.get("part"), 1, MOST_PARTS)]
        for number, table in enumerate(tables, start=1):
            parts.append(_part(parts[-1] if parts else Part(), table, number, mistakes))
            if mistakes.spoil_the_rest:
                break
    mistakes.refuse_if_any()
    return Lesson(title, tuple(parts), summary)


def _toml(data: bytes) -> Table:
    if len(data) > MOST_BYTES:
        raise InputError("lesson.too_large", most=MOST_BYTES // 1000)
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("lesson.encoding") from None
    except (ValueError, RecursionError) as error:
        raise InputError("lesson.syntax", cause=str(error)[:200]) from None


def _part(before: Part, table: Table, number: int, mistakes: Mistakes) -> Part:
    part = replace(before, question=None, claims=())
    for key in table:
        with mistakes.at(number, key):
            _known(key, KEYS)
    for key, read in KEYS.items():
        if key in table or key == "text":
            with mistakes.at(number, key):
                part = read(part, table.get(key))
        if mistakes.spoil_the_rest:
            return part
    if {"epochs", "updates"} <= table.keys():
        mistakes.append(Mistake(number, "epochs", InputError("epochs_or_updates")))
    return part


# The keys of a part


def _experiment(part: Part, value: object) -> Part:
    settings = _settings(value, "example")
    if "example" in settings:
        example = EXAMPLES[checks.one_of("example", settings.pop("example"), EXAMPLES)]
        return _begin(part, example.but(**settings))
    return _begin(part, Experiment(**settings))


def _change(part: Part, value: object) -> Part:
    return _begin(part, part.experiment.but(**_settings(value)))


def _begin(part: Part, experiment: Experiment) -> Part:
    """Start a new run. Only the way of looking carries over."""
    unselected = _select(part, "")
    return Part(
        experiment=within_limits(experiment),
        options=unselected.options,
        controls=part.controls,
        covers=part.covers,
    )


def _updates(part: Part, value: object) -> Part:
    updates = checks.whole("updates", value, 0, MOST_UPDATES)
    return replace(part, updates=updates, phase=(UPDATE if updates else READY).name, tried=None)


def _epochs(part: Part, value: object) -> Part:
    return _updates(part, _in_updates(part.experiment, value))


def _try(part: Part, value: object) -> Part:
    inputs = tuple(checks.finite("try", x) for x in checks.listed("try", value))
    needed = part.experiment.dataset.X.shape[1]
    if len(inputs) not in (0, needed):
        raise InputError("input_count", given=len(inputs), needed=needed)
    return replace(part, tried=inputs or None, phase=READY.name)


def _phase(part: Part, value: object) -> Part:
    names = [p.name for p in phases(part.experiment.K)]
    name = checks.one_of("phase", value, names)
    if part.tried and not name.startswith(("ready", "forward")):
        raise InputError("lesson.only_forward")
    if name == UPDATE.name and not part.updates:
        raise InputError("lesson.no_update_yet")
    return replace(part, phase=name)


def _select(part: Part, value: object) -> Part:
    """Selecting shows the working of what is selected, as a click does."""
    selection = _selection(value, part.experiment.sizes) if value != "" else None
    unselected = part.options.working.replace("selected", "matrix")
    options = replace(part.options, working="selected" if selection else unselected)
    return replace(part, selection=selection, options=options)


def _options(part: Part, value: object) -> Part:
    options = part.options
    for name, chosen in _table(value, vars(options)).items():
        options = options.chosen(name, chosen, batch=part.experiment.batch)
    return replace(part, options=options)


def _controls(part: Part, value: object) -> Part:
    names = checks.listed("controls", value)
    return replace(part, controls=frozenset(checks.one_of("controls", n, CONTROLS) for n in names))


def _covers(part: Part, value: object) -> Part:
    return replace(part, covers=checks.one_of("covers", value, ("output", "loss")))


def _pinned(part: Part, value: object) -> Part:
    """Each is this part's experiment with some changes, trained as far unless it says."""
    pinned = []
    for given in _list(value, 0, MOST_PINNED):
        settings = _settings(given, "epochs")
        epochs = settings.pop("epochs", None)
        other = within_limits(part.experiment.but(**settings))
        pinned.append((other, part.updates if epochs is None else _in_updates(other, epochs)))
    return replace(part, pinned=tuple(pinned))


def _text(part: Part, value: object) -> Part:
    return replace(part, text=_wording(value, LONGEST_TEXT))


def _question(part: Part, value: object) -> Part:
    needed = ("ask", "choices", "answer", "why")
    table = _table(value, needed)
    if missing := [key for key in needed if key not in table]:
        raise InputError("lesson.lacks", name=missing[0])
    choices = tuple(_wording(c, LONGEST_LINE) for c in _list(table["choices"], 2, MOST_CHOICES))
    answer = checks.whole("answer", table["answer"], 1, len(choices)) - 1
    ask, why = (_wording(table[key], LONGEST_TEXT) for key in ("ask", "why"))
    return replace(part, question=Question(ask, choices, answer, why))


def _claims(part: Part, value: object) -> Part:
    return replace(part, claims=tuple(map(read_claim, _list(value, 0, MOST_CLAIMS))))


KEYS: dict[str, Callable[[Part, object], Part]] = {  # in the order in which they take effect
    "experiment": _experiment,
    "change": _change,
    "updates": _updates,
    "epochs": _epochs,
    "try": _try,
    "phase": _phase,
    "select": _select,
    "options": _options,
    "controls": _controls,
    "covers": _covers,
    "pinned": _pinned,
    "text": _text,
    "question": _question,
    "claims": _claims,
}


# Their values


def _settings(value: object, *extra: str) -> Table:
    settings = _table(value, [*SETTINGS, *extra])
    if isinstance(settings.get("data"), dict):
        data = _table(settings["data"], ("X", "T", "input_names", "target_names"))
        settings["data"] = Dataset(data.pop("X", []), data.pop("T", []), **data)
    return settings


def _in_updates(experiment: Experiment, epochs: object) -> int:
    return checks.whole("epochs", epochs, 0, 10**8) * Run(experiment).updates_per_epoch


def _selection(value: object, sizes: tuple[int, ...]) -> Selection:
    kinds: dict[tuple[str, int], Kind]
    kinds = {(letter, 1 + (kind == "weight")): kind for kind, letter in LETTERS.items()}
    try:
        named = Quantity.read("".join(str(value).split()))
        kind, k = kinds[named.name, len(named.place)], named.layer or 0
    except (InputError, KeyError):
        raise InputError("lesson.selection") from None
    shape = (sizes[k], sizes[k - 1]) if 0 < k < len(sizes) else (0, 0)
    if not all(0 <= n < size for n, size in zip(named.place, shape, strict=False)):
        raise InputError("lesson.no_such", name=named.source)
    return Selection(kind, k, *named.place)


def _wording(value: object, longest: int) -> Wording:
    given: Table = _table(value, LANGUAGES) if isinstance(value, dict) else {"en": value}
    if not given or not all(isinstance(text, str) and text.strip() for text in given.values()):
        raise InputError("lesson.wording")
    if max(map(len, given.values())) > longest:
        raise InputError("lesson.too_long", most=longest)
    return Wording(**{language: " ".join(text.split()) for language, text in given.items()})


def _table(value: object, keys: Collection[str] | None = None) -> Table:
    if not isinstance(value, dict):
        raise InputError("lesson.table")
    for key in value:
        _known(key, keys or value)
    return dict(value)


def _known(key: str, keys: Collection[str]) -> None:
    if key not in keys:
        raise InputError("lesson.unknown", name=key[:40], choices=", ".join(keys))


def _list(value: object, least: int, most: int) -> list[object]:
    if not isinstance(value, list) or not least <= len(value) <= most:
        raise InputError("lesson.list", least=least, most=most)
    return value
