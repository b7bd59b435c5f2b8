Feature: A whole folder of office and data files can be chunked
  So that nothing has to be converted first, and nothing is lost on the way.

  Scenario: Slides are cited by their number and title
    Given a deck whose third slide is called "Fares"
    When I run "chunk deck.pptx -o out"
    Then the chunk with "two coins" is on page 3, under "Fares"
    And "verify out --source deck.pptx" passes

  Scenario: A sheet repeats its real header
    Given a workbook with a title above 200 rows of dates and percentages
    When I run "chunk book.xlsx -o out --target-tokens 128"
    Then each of several chunks has "| Day | Share |"
    And the chunk with "| 2024-03-01 | 25.6% |" has no page, and is under "Riders"
    And "verify out --source book.xlsx" passes

  Scenario: A row that a filter hides is kept, and marked
    Given a workbook whose row for "rum" is hidden
    When I run "chunk book.xlsx -o out"
    Then the chunk with "| (hidden row) rum | 7 |" has no page, and is under "Fares"
    And "verify out --source book.xlsx" passes

  Scenario: A saved article is the article
    Given a news page with an article called "Slipway rebuilt", and teasers for "Ferry fares"
    When I run "chunk news.html -o out"
    Then the chunk with "harbour board" has no page, and is under "Slipway rebuilt"
    And no chunk has "Ferry fares"
    And "verify out --source news.html" passes

  Scenario: A Word file is cited by the pages that Word showed
    Given a Word file that records a page break before "Store it cold"
    When I run "chunk dose.docx -o out"
    Then the chunk with "Store it cold" is on page 2, under "Storage"
    And "verify out --source dose.docx" passes

  Scenario: Each message of a mailbox is found under its subject
    Given a mailbox whose second message is about "Gate repair"
    When I run "chunk inbox.mbox -o out"
    Then the chunk with "mended on Tuesday" has no page, and is under "Gate repair"
    And "verify out --source inbox.mbox" passes

  Scenario: A mail that is cut off is not passed off as whole
    Given a mail that ends in the middle of a part
    When I run "chunk cut.eml -o out"
    Then I am told "a message is cut off"

  Scenario: A CSV is cut between records
    Given a CSV of 200 records that each have two lines
    When I run "chunk table.csv -o out --target-tokens 128"
    Then each of several chunks has "pier;note"
    And each chunk has as many "first line" as "second line"
    And "verify out --source table.csv" passes

  Scenario: A stack trace stays with its log entry
    Given a log of 200 errors with their stack traces
    When I run "chunk app.log -o out --target-tokens 128"
    Then each chunk has as many "ERROR" as "KeyError"
    And "verify out --source app.log" passes

  Scenario: JSON that is no transcript is a document
    Given JSON with a long list of "piers"
    When I run "chunk data.json -o out --target-tokens 128"
    Then the chunk with "pier 150" has no page, and is under "piers"

  Scenario: A dose in a Word file keeps its numbers
    Given a Word file with a non-breaking hyphen and a Symbol-font micro sign
    When I run "chunk dose.docx -o out"
    Then the chunk with "5-10 µg" has no page, and is under "Dose"

  Scenario: Text that a reader cannot place is never lost in silence
    Given a Word file with text in an element that no reader knows
    When I run "chunk dose.docx -o out"
    Then I am told "could not be read, as in paragraph 2 of the body"
    And "verify out --source dose.docx" fails

  Scenario: A file that cannot be read is refused by its true name
    Given a zip archive called "report.docx"
    When I try "chunk report.docx -o out"
    Then it exits with 1 and a line or two that say "report.docx is a zip archive"
