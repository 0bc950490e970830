from collections.abc import Callable, Iterator, Sequence

import numpy as np

from autograder.authoring import Case, Exercise


def stop_early(errors: list[float], patience: int) -> tuple[int, int]:
    """Which epoch's weights early stopping keeps, and the last epoch that it trains.

    errors[i] is the validation error after epoch i, counting from 0, in a run that was never
    stopped. There is at least one. An epoch sets a record if its error is below all earlier ones,
    as epoch 0 always does: a tie is no record. Training stops once `patience` epochs in a row,
    at least 1, have set none, or else when the list ends.
    Returns (kept, last), where `kept` is the latest record at that moment.
    """
    kept = 0
    for last, error in enumerate(errors):
        if error < errors[kept]:
            kept = last
        if last - kept >= patience:
            break
    return kept, last


exercise = Exercise(
    stop_early,
    title="Know when to stop",
    points=3,
    minutes=10,
    prompt="""
        Write `stop_early`. It is handed the whole curve, but must decide as a real run would, which
        cannot see ahead.
    """,
    hints=[
        "Work through [0.5, 0.3, 0.4, 0.35, 0.1] with a patience of 2. Is the 0.1 ever seen?",
        "Go through the epochs in order. What is the least that you must remember as you go?",
    ],
    fields=["kept", "last"],
)


TIE = "a tie with the record"
UNFINISHED = "a list that ends before patience does"


@exercise.public
def public() -> Iterator[Case]:
    yield Case([0.5, 0.3, 0.4, 0.35, 0.1, 0.2], 2)
    yield Case([0.6, 0.7, 0.4, 0.5, 0.45, 0.3, 0.5, 0.6, 0.4, 0.5, 0.7], 3)
    yield Case([0.8, 0.6, 0.5, 0.7, 0.2, 0.3], 1)
    yield Case([0.9, 0.7, 0.8, 0.6, 0.5, 0.55, 0.4, 0.6, 0.7, 0.3], 2)
    yield Case([0.5, 0.25, 0.4, 0.25, 0.4, 0.5, 0.6, 0.7], 3, edge=TIE)
    yield Case([0.5, 0.4, 0.2, 0.3], 3, edge=UNFINISHED)
    yield Case([0.3, 0.5, 0.4, 0.2], 2, edge="no record after epoch 0")
    yield Case([0.4], 2, edge="a single epoch")
    yield Case([0.5, 0.0, 0.25, 0.5, 0.75], 2, edge="an error of 0")
    yield Case([1.0, 1.0, 0.9], 1, edge="an error of 1")
    yield Case([4000.0, 2500.0, 3000.0, 2600.0], 2, edge="errors in the thousands")
    yield Case([0.5, 0.499999, 2e-16, 1e-16, 0.3, 0.2], 1, edge="records by a tiny margin")
    yield Case([0.5, 0.4, *[0.6] * 300, 0.1], 300, edge="a patience in the hundreds")


@exercise.hidden
def hidden(rng: np.random.Generator) -> Iterator[Case]:
    def curve(waits: list[int]) -> list[float]:
        """Each record is followed by so many epochs that set none."""
        errors, record = [], 0.9
        for wait in waits:
            record -= rng.uniform(0.03, 0.1)
            errors += [record, *(record + rng.uniform(0.01, 0.09, wait))]
        return [round(float(error), 3) for error in errors]

    for patience in (2, 3, 4, 6):
        waits = [int(rng.integers(patience - 1)), patience - 1, 1, patience, 0, 2]
        yield Case(curve(waits), patience)
    yield Case(curve([0, 0, 0, 1, 3]), 1)
    tied = curve([0, 1, 4, 0])
    tied[5] = tied[3]
    yield Case(tied, 3, edge=TIE)
    yield Case(curve([1, 0, 2, 0]), 5, edge=UNFINISHED)


def walk(
    errors: list[float], patience: int, beats: Callable = np.less, forgives: bool = True
) -> tuple[int, int]:
    kept = waited = 0
    for last in range(1, len(errors)):
        if beats(errors[last], errors[kept]):
            kept, waited = last, 0 if forgives else waited
        else:
            waited += 1
        if waited == patience:
            return kept, last
    return kept, len(errors) - 1


@exercise.mistake(
    "You keep the best epoch of the whole list. Would a run that had stopped ever have reached it?"
)
def sees_ahead(errors: list[float], patience: int) -> Sequence[int]:
    return int(np.argmin(errors)), walk(errors, patience)[1]


@exercise.mistake(
    "You wait from the best epoch of the whole list. Might patience have run out before it?"
)
def waits_from_the_minimum(errors: list[float], patience: int) -> Sequence[int]:
    best = int(np.argmin(errors))
    return best, min(best + patience, len(errors) - 1)


@exercise.mistake("You wait one epoch too long. With a patience of 1, how many may set no record?")
def one_epoch_late(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, patience + 1)


@exercise.mistake("You count every epoch that sets no record. What should a new record do to that?")
def count_never_reset(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, patience, forgives=False)


@exercise.mistake("You take a tie for a record. Would a run on a flat curve ever stop?")
def ties_count(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, patience, beats=np.less_equal)


@exercise.mistake("You keep the last weights that were trained. Are those the best seen?")
def keeps_the_last(errors: list[float], patience: int) -> Sequence[int]:
    last = walk(errors, patience)[1]
    return last, last


@exercise.mistake("You compare each epoch with the one before it. What must a record beat?")
def beats_the_epoch_before(errors: list[float], patience: int) -> Sequence[int]:
    kept = 0
    for last in range(1, len(errors)):
        kept = last if errors[last] < errors[last - 1] else kept
        if last - kept == patience:
            return kept, last
    return kept, len(errors) - 1


@exercise.mistake("You stop one epoch too soon. With a patience of 2, how many must set no record?")
def one_epoch_early(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, max(patience - 1, 1))


@exercise.mistake("You stop at the first epoch that sets no record. What is `patience` for?")
def no_patience(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, 1)


@exercise.mistake("Your run always goes on to the end of the list. What should leave the loop?")
def never_stops(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, len(errors))


@exercise.mistake("Your `last` is always the end of the list. At which epoch did the run stop?")
def last_is_the_end(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, patience)[0], len(errors) - 1


@exercise.mistake("Your `last` is one too high. Is it a count of epochs, or the number of one?")
def last_is_a_count(errors: list[float], patience: int) -> Sequence[int]:
    kept, last = walk(errors, patience)
    return kept, last + 1


@exercise.mistake("Your `last` is one too low. Is the epoch that uses up the patience trained?")
def last_is_one_short(errors: list[float], patience: int) -> Sequence[int]:
    kept, last = walk(errors, patience)
    return kept, last - (last - kept == patience)


@exercise.mistake("Both of your epochs are one too high. What is the first epoch's number?")
def counts_from_one(errors: list[float], patience: int) -> Sequence[int]:
    return [epoch + 1 for epoch in walk(errors, patience)]


@exercise.mistake("Your `kept` is the record's error. Which epoch set it?")
def error_for_the_epoch(errors: list[float], patience: int) -> Sequence[float]:
    kept, last = walk(errors, patience)
    return errors[kept], last


@exercise.mistake("Your records are the highest errors. Is a higher error better?")
def records_are_highest(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, patience, beats=np.greater)


@exercise.mistake("You compare every epoch with epoch 0. What should a new record replace?")
def record_never_updated(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, patience, beats=lambda error, record: error < errors[0])


@exercise.mistake("A small gain sets no record. How far below the others must an error be?")
def needs_a_margin(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, patience, beats=lambda error, record: error < record - 1e-4)


@exercise.mistake("A tiny gain sets no record. How far below the others must an error be?")
def needs_a_tiny_margin(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, patience, beats=lambda error, record: error < record - 1e-8)


@exercise.mistake("After a record of 0, a worse epoch sets one. Is 0 taken for no record yet?")
def zero_taken_for_unset(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors, patience, beats=lambda error, record: error < record or not record)


@exercise.mistake("An error of 1 or more never sets a record. What must epoch 0 beat?")
def first_record_is_one(errors: list[float], patience: int) -> Sequence[int]:
    kept, last = walk([1.0, *errors], patience)
    return max(kept - 1, 0), last - 1


@exercise.mistake("Epoch 0 uses up some of the patience. Does it not set a record?", share=0.75)
def first_epoch_waits(errors: list[float], patience: int) -> Sequence[int]:
    kept, last = walk([errors[0], *errors], patience)
    return max(kept - 1, 0), last - 1


@exercise.mistake(
    "When the list ends first, your `last` is its length. What is the number of its last epoch?"
)
def ends_past_the_list(errors: list[float], patience: int) -> Sequence[int]:
    kept, last = walk(errors, patience)
    return kept, last + (last - kept < patience)


@exercise.mistake("Your `last` is always `patience` after `kept`. What if the list ends sooner?")
def always_waits_in_full(errors: list[float], patience: int) -> Sequence[int]:
    kept = walk(errors, patience)[0]
    return kept, kept + patience


@exercise.mistake("When the list ends first, you keep its last epoch. Did that set a record?")
def keeps_the_end(errors: list[float], patience: int) -> Sequence[int]:
    kept, last = walk(errors, patience)
    return (last if last - kept < patience else kept), last


@exercise.mistake("When the list ends first, nothing is returned. What comes after your loop?")
def nothing_at_the_end(errors: list[float], patience: int) -> Sequence[int] | None:
    kept, last = walk(errors, patience)
    return (kept, last) if last - kept == patience else None


@exercise.mistake("A tie uses up no patience. Does it set a record?")
def ties_are_free(errors: list[float], patience: int) -> Sequence[int]:
    kept = waited = 0
    for last, error in enumerate(errors):
        if error < errors[kept]:
            kept, waited = last, 0
        waited += error > errors[kept]
        if waited == patience:
            break
    return kept, last


@exercise.mistake("Your wait starts again whenever the error falls. Is every fall a record?")
def any_fall_forgiven(errors: list[float], patience: int) -> Sequence[int]:
    last = beats_the_epoch_before(errors, patience)[1]
    return int(np.argmin(errors[: last + 1])), last


@exercise.mistake("Your run stops as soon as an error is 0. What alone stops it, in the docstring?")
def stops_at_zero(errors: list[float], patience: int) -> Sequence[int]:
    return walk(errors[: errors.index(0) + 1] if 0 in errors else errors, patience)


@exercise.mistake("A tie starts your wait afresh. Does it set a record?")
def ties_forgiven(errors: list[float], patience: int) -> Sequence[int]:
    last = ties_count(errors, patience)[1]
    return int(np.argmin(errors[: last + 1])), last


@exercise.mistake("Of epochs that tie, you keep the latest. Which of them set the record?")
def keeps_the_latest_tie(errors: list[float], patience: int) -> Sequence[int]:
    kept, last = walk(errors, patience)
    return max(epoch for epoch in range(last + 1) if errors[epoch] == errors[kept]), last


@exercise.mistake("Your `kept` is always 0. What must change when a record is set?")
def kept_never_updated(errors: list[float], patience: int) -> Sequence[int]:
    return 0, walk(errors, patience)[1]


@exercise.mistake(
    "When patience runs out, your `last` is the record. Were later epochs not trained?"
)
def last_is_the_record(errors: list[float], patience: int) -> Sequence[int]:
    kept, last = walk(errors, patience)
    return kept, kept if last - kept == patience else last


@exercise.alternative()
def with_a_counter(errors: list[float], patience: int) -> Sequence[int]:
    return list(walk(errors, patience))


@exercise.alternative()
def from_every_prefix(errors: list[float], patience: int) -> Sequence[int]:
    records = np.array([np.argmin(errors[: end + 1]) for end in range(len(errors))])
    tired = np.flatnonzero(np.arange(len(errors)) - records >= patience)
    last = tired[0] if len(tired) else len(errors) - 1
    return records[last], int(last)
