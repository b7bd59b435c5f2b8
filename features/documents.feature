Feature: Documents are cut along their structure
  So that what is retrieved makes sense alone and can be cited.

  Scenario: A heading starts a chunk and names it
    Given the handbook
    When I split it into chunks of 512 tokens
    Then every heading is in the first line of a chunk
    And the chunk about "force seven" is under "Harbour handbook > The ferry > Bad weather"

  Scenario: A table that fits is a chunk of its own
    Given the handbook
    When I split it into chunks of 512 tokens
    Then one table chunk holds all 4 rows

  Scenario: A large table is split between rows, and keeps its header
    Given a table of 200 rows
    When I split it into chunks of 128 tokens
    Then every chunk fits
    And every chunk holds whole rows under the table's header

  Scenario: Every part of a table says what its figures are
    Given a table of 200 rows under the sentence "Crossings were as follows (in thousands):"
    When I split it into chunks of 128 tokens
    Then every chunk fits
    And every chunk says "in thousands"

  Scenario: A large table can be kept whole
    Given a table of 200 rows
    When I run "chunk document.md -o out --target-tokens 128 --keep-tables-whole"
    Then I am told "1 table kept whole"
    And "verify out --source document.md" passes

  Scenario: Overlap repeats the end of a chunk, within a section only
    Given two long sections
    When I split it into chunks of 128 tokens
    Then every chunk fits
    And every cut inside a section overlaps by whole words, and no other does

  Scenario: A PDF's chunks cite their pages
    Given a PDF with a chapter on each of 3 pages
    When I run "chunk document.pdf -o out"
    Then each chapter's chunk cites its page and its heading
    And offsets refer to source.md
    And "find out --page 2" prints "out/chunks.jsonl:2"

  Scenario: An edit changes few hashes, so little is embedded again
    Given a long document
    When I split it into chunks of 128 tokens
    And I insert a sentence and split it again
    Then at least 95% of the hashes are unchanged
    And each hash is the SHA-256 of its text

  Scenario: Logs hold no text unless I ask for previews
    Given the handbook
    When I split it with logging at its most detailed
    Then the log names chunks but quotes none
    But it quotes them with previews on

  Scenario: Each chunk can say which document it belongs to
    Given the handbook
    When I run "chunk document.md -o - --with-title --contextualize"
    Then it prints "Harbour handbook > The ferry\n" but not "Harbour handbook > Harbour handbook"

  Scenario: I can name headings that have no mark
    Given the handbook
    When I run "chunk document.md -o - --format text --heading-pattern '### '"
    Then each line that starts with "### " opens a chunk
