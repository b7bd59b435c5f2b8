import ast
import subprocess
import sys
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chunkfit import DocumentChunker
from chunkfit.domain.base.errors import ArgumentError
from chunkfit.domain.cutting.documents.material import pack_document
from chunkfit.domain.cutting.documents.rules import DocumentRules
from chunkfit.domain.model.budget import Limit, Measure, TokenBudget
from chunkfit.domain.model.document import ContentType
from chunkfit.infrastructure.readers.documents.code import read_code
from chunkfit.infrastructure.readers.formats import FORMATS
from tests.shared_data import ROOT

pytest.importorskip("tree_sitter", reason="the extra 'code' is not installed")

# By language: the source, and the path of each definition in it.
SAMPLES = {
    "python": (
        """\
        import os

        # About the shelf.
        @register
        class Shelf:
            # About add.
            @staticmethod
            async def add(item):
                def check():
                    return "é😀"
                return check()

            class Row:
                def size(self): return 1

        if os.name:
            def größe(): ...
        """,
        "Shelf Shelf/add Shelf/add/check Shelf/Row Shelf/Row/size größe",
    ),
    "javascript": (
        """\
        /** About the shelf. */
        export class Shelf {
          add(item) { return item; }
          #hide = () => 1;
        }
        export const double = (x) => <b>{x * 2}</b>;
        export default function* count() {}
        exports.load = function () {};
        const table = {
          sort() {},
          'find': () => {},
        };
        const limit = 3;
        """,
        "Shelf Shelf/add Shelf/#hide double count exports.load sort find",
    ),
    "typescript": (
        """\
        export interface Item { weigh(): number; }
        type Id = string;
        enum Side { Left }
        namespace Store {
          export abstract class Shelf<T> {
            @logged
            add(item: T): void {}
            abstract size(): number;
            private hide = () => <T>null;
          }
        }
        declare module "files" { function load(): void; }
        """,
        "Item Item/weigh Id Side Store Store/Shelf Store/Shelf/add Store/Shelf/size "
        "Store/Shelf/hide files files/load",
    ),
    "tsx": (
        """\
        export const Row = ({ id }: Props) => {
          function click() {}
          return <li onClick={click}>{id}</li>;
        };
        """,
        "Row Row/click",
    ),
    "go": (
        """\
        package store

        // Shelf holds items.
        type Shelf[T any] struct { items []T }
        type Sizer interface { Size() int }

        // Add adds.
        func (s *Shelf[T]) Add(item T) {
        \t_ = 'é'
        }

        func main() {}
        """,
        "Shelf Sizer Sizer/Size Shelf Shelf/Add main",
    ),
    "rust": (
        """\
        /// A shelf.
        #[derive(Debug)]
        pub struct Shelf<T>(Vec<T>);
        trait Size { fn size(&self) -> usize; }
        impl<T> Size for store::Shelf<T> {
            fn size(&self) -> usize { 0 }
        }
        mod tests { enum Side { Left } }
        macro_rules! twice { () => {}; }
        """,
        "Shelf Size Size/size Shelf Shelf/size tests tests/Side twice",
    ),
    "java": (
        """\
        /** A shelf. */
        @Entity
        public class Shelf {
            Shelf() {}
            @Override
            public int size() { return 0; }
            enum Side { LEFT; void flip() {} }
            record Pair(int a) {}
        }
        interface Sized { int size(); }
        """,
        "Shelf Shelf/Shelf Shelf/size Shelf/Side Shelf/Side/flip Shelf/Pair Sized Sized/size",
    ),
    "c": (
        """\
        #ifndef SHELF_H
        #define TWICE(x) (2 * (x))
        struct shelf { int size; };
        typedef struct { int id; } item;
        struct shelf spare;
        int weigh(item *);
        /* About name. */
        static char **
        name(void) { return 0; }
        #endif
        """,
        "TWICE shelf item weigh name",
    ),
    "cpp": (
        """\
        namespace store {
        // A shelf.
        template <typename T>
        class Shelf {
         public:
          ~Shelf() {}
          const T& top() const;
          struct Row { int id; };
        };
        template <typename T>
        const T& Shelf<T>::top() const { return last; }
        bool operator==(Row a, Row b) { return true; }
        }  // namespace store
        extern "C" int load() { return 0; }
        """,
        "store store/Shelf store/Shelf/~Shelf store/Shelf/top store/Shelf/Row store/Shelf "
        "store/Shelf/top store/operator== load",
    ),
}


def sample(language):
    return dedent(SAMPLES[language][0])


def definitions(blocks, owners=()):
    for block in blocks:
        path = (*owners, block.name) if block.name else owners
        if block.name:
            yield "/".join(path), block
        yield from definitions(block.children, path)


def paths(document):
    return [path for path, _ in definitions(document.blocks)]


def spans(text, language):
    document = read_code(text, language)
    return {path: text[block.start : block.end] for path, block in definitions(document.blocks)}


def chunks(document, size):
    budget = TokenBudget(Limit(Measure("chars", len), size))
    return [packed.chunk for packed in pack_document(document, budget, DocumentRules())]


def assert_nested(text, blocks, low, high):
    for block in blocks:
        assert block.kind is ContentType.CODE
        assert low <= block.start < block.end <= high
        assert not text[block.end - 1].isspace()
        assert_nested(text, block.children, block.start, block.end)
        low = block.end


@pytest.mark.parametrize("language", [row.name for row in FORMATS if row.summary == "Source code"])
def test_definitions_are_named_and_nested(language):
    text = sample(language)
    document = read_code(text, language)

    assert (document.format, document.is_code, list(document.notices)) == (language, True, [])
    assert paths(document) == SAMPLES[language][1].split()
    assert_nested(text, document.blocks, 0, len(text))


@pytest.mark.parametrize(
    ("language", "before", "definition", "after"),
    [
        ("python", "x = 1  # On x.\n", "# One.\n# Two.\n@a\n\n@b\ndef f(): ...  # End.", "\n# No."),
        ("python", "# Apart.\n\n", "def f():\n    pass\n    # Still f.", "\n\n\nx = 1"),
        ("python", "def e():\n    pass\n    # On e.\n", "# On f.\ndef f(): ...", "\n"),
        ("python", "if x:\n", "    # On f.\n    def f(): ...", "\n"),
        ("rust", "", "/// Doc.\n#[inline]\n\n// More.\nfn f() {} // End.", "\n"),
        ("typescript", "export default class {\n", "  // On f.\n  @a()\n  @b\n  f() {};", "\n}"),
        ("javascript", "x = {\n", "  /* On\n  f. */\n  f() {}, // End.", "\n}"),
        ("javascript", "let a; ", "function f() {}", " let b;"),
        ("go", "package p\n", "// On f.\nfunc f() {}", "\n"),
        ("java", "", "/** On f. */\n@A\nclass f {} /* End. */", "  \n"),
        ("c", "#include <a.h>\n", "// On f.\nstruct f { int a; }; // End.", "\n"),
        ("c", "", "#define f(x) \\\n  (x)", "\n\nint y;"),
    ],
)
def test_a_definition_holds_its_comments_and_decorators(language, before, definition, after):
    assert spans(before + definition + after, language)["f"] == definition


def test_a_statement_with_a_comment_or_several_lines_is_an_unnamed_block():
    text = "a = 1\n# On b.\nb = 2\nc = [\n    3,\n]\n"
    found = [(b.name, text[b.start : b.end]) for b in read_code(text, "python").blocks]

    assert found == [("", "# On b.\nb = 2"), ("", "c = [\n    3,\n]")]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize("language", SAMPLES)
def test_offsets_follow_the_line_ends_of_the_text(language, line_end):
    text = sample(language)
    expected = {path: span.replace("\n", line_end) for path, span in spans(text, language).items()}

    assert spans(text.replace("\n", line_end), language) == expected


def test_offsets_count_characters_of_every_width():
    first, second = "\ufeffdef 名前():\n    return '😀\ud800\u2028'", "def é(): ..."

    assert spans(f"{first}\n{second}\n", "python") == {"名前": first, "é": second}


@pytest.mark.parametrize(
    "code", ["class A { public: int f() { return 1; } };", "struct A { A f(); };"]
)
def test_a_header_may_be_cpp(code):
    document = read_code(f"{code}\nint g(A &a);", "c")

    assert (document.format, paths(document)) == ("c", ["A", "A/f", "g"])


def test_a_header_may_guard_its_linkage():
    text = '#ifdef __cplusplus\nextern "C" {\n#endif\nint f(void);\n#ifdef __cplusplus\n}\n#endif\n'

    assert spans(text, "c") == {"f": "int f(void);"}


def test_a_syntax_error_gives_its_line_and_cuts_on_blank_lines():
    document = read_code("def f():\n    pass\n\ndef secret(:\n    pass\n", "python")

    (notice,) = document.notices
    assert (notice.line, document.is_code, list(document.blocks)) == (4, True, [])
    assert "syntax error" in notice.message
    assert [chunk.line_range for chunk in chunks(document, 32)] == [(1, 2), (4, 5)]


def test_without_the_extra_a_notice_names_it():
    script = """
import sys
from chunkfit.infrastructure.readers.documents.code import read_code
assert "tree_sitter" not in sys.modules
sys.modules["tree_sitter"] = None
document = read_code("def f(): ...", "python")
assert document.is_code and not document.blocks
assert "chunkfit[code]" in document.notices[0].message
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_an_unknown_language_gets_a_suggestion():
    with pytest.raises(ArgumentError, match="Did you mean 'python'"):
        DocumentChunker().split("", "pyton")


@pytest.mark.parametrize("text", ["", " \n", "\ufeff", "// Only a comment."])
def test_no_code_gives_no_blocks(text):
    document = read_code(text, "rust")

    assert not document.blocks
    assert not document.notices


def test_deep_nesting_is_followed_only_so_far():
    text = "function f() {\n" * 5000 + "}\n" * 5000
    document = read_code(text, "javascript")

    assert 10 < len(paths(document)) < 100
    assert_nested(text, document.blocks, 0, len(text))


def test_thousands_of_comment_lines_are_parsed():
    text = "x = 1\n" + "# A line of a comment.\n" * 5000 + "def f(): ..."

    assert spans(text, "python") == {"f": text.removeprefix("x = 1\n")}


@pytest.mark.parametrize(
    ("language", "text", "cause"),
    [
        ("python", "".join(" " * n + "if x:\n" for n in range(600)) + " " * 600 + "''", "deeply"),
        ("c", "/* " * 50_000, "too long"),
    ],
    ids=["indentation", "open comments"],
)
def test_text_that_would_crash_or_stall_the_parser_is_not_parsed(language, text, cause):
    assert cause in read_code(text, language).notices[0].message


def test_a_chunk_names_the_class_and_function_around_it():
    body = "".join(f"        step({number})\n" for number in range(40))
    document = read_code(f"class Shelf:\n    def add(self):\n{body}", "python")

    assert chunks(document, 200)[-1].heading_path == ["Shelf", "add"]


@given(st.sampled_from(sorted(SAMPLES)), st.integers(20, 300))
def test_a_definition_that_fits_is_not_cut(language, size):
    document = read_code(sample(language), language)
    ends = [chunk.end for chunk in chunks(document, size)]

    for path, block in definitions(document.blocks):
        if block.end - block.start <= size:
            assert not any(block.start < end < block.end for end in ends), path


@given(st.sampled_from(sorted(SAMPLES)), st.data())
def test_edited_code_gives_sound_blocks_and_loses_nothing(language, data):
    text = sample(language)
    noise = st.sampled_from([*"\n\r\t;,é\xa0\x0c\ud800", "/* c */", "// c\n", "# c\n", "\\\n"])
    for at, piece in data.draw(st.lists(st.tuples(st.integers(0, len(text)), noise), max_size=3)):
        text = text[:at] + piece + text[at:]
    document = read_code(text, language)

    assert_nested(text, document.blocks, 0, len(text))
    packed = "".join(chunk.text for chunk in chunks(document, 60))
    assert "".join(packed.split()) == "".join(text.split())


def test_python_agrees_on_the_definitions_in_this_package():
    kinds = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
    for path in (ROOT / "src").rglob("*.py"):
        text = path.read_text("utf-8")
        found = [block.name for _, block in definitions(read_code(text, "python").blocks)]
        expected = [node.name for node in ast.walk(ast.parse(text)) if isinstance(node, kinds)]
        assert sorted(found) == sorted(expected), path.name


def test_a_large_file_is_parsed_in_pieces():
    body = f'    """Text.\n\nAt the margin."""\n    return [{"1," * 60}]\n'
    text = "".join(f"def f{n}():\n{body}\n" for n in range(1800))
    document = read_code(text, "python")
    assert [block.name for block in document.blocks] == [f"f{n}" for n in range(1800)]
    assert text[document.blocks[-1].start :].startswith("def f1799")


def test_a_huge_definition_is_not_given_to_the_parser():
    document = read_code("X = [\n" + "0,1,2,3,\n" * 30_000 + "]\n", "python")
    assert "too large to parse" in document.notices[0].message
