import pytest

from chunkfit import (
    ContextItem,
    PDFChunker,
    PDFProcessorConfig,
    assemble_context,
    cap_item_tokens,
    count_tokens,
    distribute_budget,
    estimate_tokens,
    truncate_to_tokens,
)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("", 0),
        ("abc", 0),
        ("The ferry leaves at six.", 6),
        ("def f(x):\n    return x", 5),
        ('{"a": [1, 2]}', 3),
        ("# Title\n\n- item", 3),
        ("渡轮六点出发了吗", 2),
        ("🎉🎉🎉🎉", 1),
        (" \t\n " * 3, 3),
        pytest.param("a" * 1_000_000, 250_000, id="a million"),
    ],
)
def test_the_estimate_is_a_quarter_of_the_length(text, tokens):
    assert estimate_tokens(text) == tokens


@pytest.mark.parametrize(
    ("text", "budget", "kept"),
    [
        ("short", 50, "short"),
        ("a" * 170 + "\n" + "b" * 50, 50, "a" * 170),
        ("a" * 100 + "\n" + "b" * 200, 50, "a" * 100 + "\n" + "b" * 99),
        ("a" * 160 + "\n" + "b" * 50, 50, "a" * 160 + "\n" + "b" * 39),
        ("anything", 0, ""),
    ],
)
def test_truncation(text, budget, kept):
    assert truncate_to_tokens(text, budget) == kept


def test_truncation_counts_content_without_a_frame():
    assert truncate_to_tokens("one two three", 2, tokenizer="claude") == "one two"


def test_shares():
    assert distribute_budget([], 100) == {}
    assert distribute_budget(["code", "code"], 100) == {"code": 100}
    assert distribute_budget(["values", "commits"], 0) == {"values": 0, "commits": 0}
    assert distribute_budget(["docs", "code"], 100, weights={"docs": 6}) == {"docs": 75, "code": 25}


@pytest.mark.parametrize(
    ("source", "metadata", "note"),
    [
        ("code", {"file_path": "a.py", "start_line": 9}, "[truncated: see a.py:9]"),
        ("experience", {"id": "x1"}, "[truncated: see experience x1]"),
        ("experiences", {"id": 0}, "[truncated: see experience 0]"),
        (None, {}, "[truncated]"),
    ],
)
def test_a_cut_item_points_to_the_rest(source, metadata, note):
    capped, was_cut = cap_item_tokens("a" * 2000, 400, metadata, source)
    assert (capped, was_cut) == ("a" * (399 - len(note)) + "\n" + note, True)


def test_the_cap_wins_over_the_note():
    assert cap_item_tokens("a" * 100, 4, {}) == ("aaaa", True)
    assert cap_item_tokens("aaaa", 4, {}) == ("aaaa", False)


def test_duplicates_are_dropped_and_the_best_copy_stays():
    worse, better = ContextItem("code", "same", 1), ContextItem("memories", "same", 2)
    result = assemble_context([worse, better], 100)
    assert (result.text, result.included, result.dropped) == (
        "## memories\n\nsame",
        [better],
        [worse],
    )


def test_fewer_items_are_kept_so_that_each_note_can_point_to_the_rest():
    metadata = {"file_path": "src/services/billing/invoices/generator.py", "start_line": 120}
    items = [
        ContextItem(source, f"{source} {n} " + "some words " * 300, n, metadata)
        for source in ("memories", "code", "values", "commits")
        for n in range(10)
    ]
    result = assemble_context(items, 500)
    cut_code = [item for item in result.truncated if item.source == "code"]
    assert result.text.count("generator.py:120]") == len(cut_code) > 0


@pytest.mark.parametrize(("opening", "margin"), [("", ""), ("1. ", "   "), ("> ", "> ")])
def test_a_fence_in_a_list_or_a_quotation_is_closed_only_if_it_is_open(opening, margin):
    code = f"{opening}```py\n" + f"{margin}x = 1\n" * 40 + f"{margin}```\n\nafter"
    assert assemble_context([ContextItem("code", code)], 999).text == f"## code\n\n{code}"
    assert cap_item_tokens(code, 100, {})[0].endswith(f"\n{margin}```\n[truncated]")


def test_weights_can_name_any_source():
    items = [ContextItem(source, f"{source} " * 2000) for source in ("one", "two")]
    text = assemble_context(items, 1000, weights={"two": 3}).text
    assert text.count("two") / text.count("one") == pytest.approx(3, rel=0.1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: distribute_budget(["code", "x", "y"], 9), "^Invalid context types: 'x', 'y'"),
        (lambda: distribute_budget(["code"], -1), "not -1"),
        (lambda: distribute_budget(["code"], 9, weights={"code": 0}), "'code' .* not 0"),
        (lambda: truncate_to_tokens("a", -2), "not -2"),
        (lambda: cap_item_tokens("a", -3, {}), "not -3"),
        (lambda: assemble_context([], -4), "not -4"),
        (lambda: assemble_context([], 4, weights={"a": float("nan")}), "not nan"),
        (lambda: assemble_context([{"source": "a"}], 4), "ContextItem"),
        (lambda: assemble_context([], 4, weights=[1]), "list"),
        (lambda: ContextItem("", "a"), "source"),
        (lambda: ContextItem("a", None), "content"),
        (lambda: ContextItem("a", "a", "high"), "score"),
        (lambda: ContextItem("a", "a", metadata=[]), "metadata"),
    ],
)
def test_a_bad_value_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "number", ["1234567", "-1,234,567.89", "$12 345 678", "6.02e+23", "2031-04-05"]
)
@pytest.mark.parametrize("tokenizer", ["gpt-4o", "heuristic", "claude", len])
def test_no_cut_turns_a_number_into_another(number, tokenizer):
    text = f"The refund is {number} dollars."
    for budget in range(len(text)):
        kept = truncate_to_tokens(text, budget, tokenizer=tokenizer)
        assert number in kept or not any(map(str.isdigit, kept))


@pytest.mark.parametrize(
    "text", ["東京の会議は三時です。" * 300, "3.14 2.72 1.41 " * 300], ids=["Japanese", "figures"]
)
def test_the_default_limits_hold_for_a_real_tokenizer(text):
    kept = [truncate_to_tokens(text, 200), cap_item_tokens(text, 800, {})[0]]
    kept += [each["text"] for each in PDFChunker(PDFProcessorConfig(200)).chunk(text)]
    assert 180 < max(count_tokens(each, "cl100k_base") for each in kept) <= 200
