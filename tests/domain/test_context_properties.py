import regex
from hypothesis import given
from hypothesis import strategies as st

from chunkfit import (
    ContextItem,
    assemble_context,
    cap_item_tokens,
    distribute_budget,
    truncate_to_tokens,
)
from chunkfit.domain.base.text.fences import fences
from tests import strategies
from tests.promises import content_tokens

SOURCES = ["memories", "code", "experiences", "values", "commits"]
SENTENCE = "The harbour council repairs the northern bridge before winter. "


@given(strategies.texts, st.integers(0, 80), strategies.tokenizers)
def test_truncation_gives_a_prefix_that_fits_and_splits_no_grapheme(text, budget, tokenizer):
    kept = truncate_to_tokens(text, budget, tokenizer=tokenizer)
    assert text.startswith(kept)
    assert content_tokens(kept, tokenizer) <= budget
    assert len(kept) in {0, *(found.end() for found in regex.finditer(r"\X", text))}
    assert (kept == text) == (content_tokens(text, tokenizer) <= budget)
    assert truncate_to_tokens(text, budget, tokenizer=tokenizer) == kept


@given(strategies.markdown_texts, st.integers(0, 300), strategies.tokenizers)
def test_a_capped_item_keeps_to_a_quarter_with_its_note(text, budget, tokenizer):
    metadata = {"file_path": "src/app.py", "start_line": 12}
    capped, was_cut = cap_item_tokens(text, budget, metadata, "code", tokenizer=tokenizer)
    assert content_tokens(capped, tokenizer) <= budget // 4
    assert was_cut == (content_tokens(text, tokenizer) > budget // 4)
    assert was_cut or capped == text
    assert "src/app.py:12" in capped or not was_cut or budget < 100


@given(st.lists(st.sampled_from(SOURCES), min_size=1), st.integers(0, 10**9))
def test_shares_lose_at_most_a_token_per_source(sources, budget):
    shares = distribute_budget(sources, budget)
    assert budget - len(shares) <= sum(shares.values()) <= budget


items = st.builds(
    ContextItem, st.sampled_from([*SOURCES, "mine"]), strategies.markdown_texts, st.integers(0, 5)
)


@given(st.lists(items, max_size=8), st.integers(0, 600), strategies.tokenizers)
def test_an_assembled_prompt_fits_and_accounts_for_every_item(items, budget, tokenizer):
    result = assemble_context(items, budget, tokenizer=tokenizer)
    assert result.tokens == content_tokens(result.text, tokenizer) <= budget
    assert sorted(map(id, result.included + result.dropped)) == sorted(map(id, items))
    assert set(map(id, result.truncated)) <= set(map(id, result.included))
    assert all(i.content in result.text for i in result.included if i not in result.truncated)
    assert not any(fence.missing_closer for fence in fences(result.text))
    assert assemble_context(items, budget, tokenizer=tokenizer) == result


@given(
    st.lists(st.tuples(st.sampled_from(SOURCES), st.sampled_from([1, 2, 5, 30, 200])), min_size=1),
    st.integers(500, 1500),
    strategies.tokenizers,
)
def test_enough_material_fills_95_percent(shapes, budget, tokenizer):
    items = []
    while sum(len(item.content) for item in items) < 12 * budget:
        source, sentences = shapes[len(items) % len(shapes)]
        items.append(
            ContextItem(source, f"Note {len(items)}. {SENTENCE * sentences}", len(items) % 7)
        )
    assert assemble_context(items, budget, tokenizer=tokenizer).tokens >= 0.95 * budget
