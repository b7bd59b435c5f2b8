Feature: PDFs that can be cited
  A chunk of a PDF names its clause, keeps values with their labels, and says where it is printed.
  What could not be read is never passed over in silence.

  Scenario: A clause is cited by its own number
    Given a contract whose titles are run in
    When I run "chunk document.pdf -o out --target-tokens 64 --overlap 0"
    Then the chunk that says "miller" is cited as "2. TERM."

  Scenario: The author's tags name the sections
    Given a tagged report whose headings look like its text
    When I run "chunk document.pdf -o out --target-tokens 64 --overlap 0"
    Then the chunk that says "miller" is cited as "Mills"

  Scenario: An invoice's values keep their labels
    Given an invoice with a bank and an account under their labels
    When I run "chunk document.pdf -o out"
    Then a chunk has the line "| Bank | Account |"
    And a chunk has the line "| Harbour Savings | 0445566 |"

  Scenario: A reviewer's marks are kept
    Given a dose that a reviewer struck out and commented on
    When I run "chunk document.pdf -o out"
    Then a chunk has the line "The dose is ~~40 mg~~ 20 mg."
    And a chunk has the line "> Comment by Ana: Halved in May."

  Scenario: A long table keeps its caption, and repeats its whole header
    Given a long table with a caption and two header rows
    When I run "chunk document.pdf -o out --target-tokens 128"
    Then the caption is in the chunk with the first row
    And every later chunk of the table repeats the caption and both header rows

  Scenario: A sentence stays whole beside a chart
    Given a paragraph beside the labels of a chart's axis
    When I run "chunk document.pdf -o out"
    Then the paragraph is whole

  Scenario: A viewer can highlight a chunk
    Given a contract whose titles are run in
    When I run "chunk document.pdf -o out --boxes"
    Then every chunk has boxes on its page

  Scenario: A scanned page is named
    Given a PDF whose second page is a scan
    When I run "chunk document.pdf -o out"
    Then I am told "page 2 is mostly pictures"
    And I am told "--ocr"

  Scenario: A scanned page is read on request
    Given tesseract is installed
    And a PDF whose second page is a scan
    When I run "chunk document.pdf -o out --ocr"
    Then the scan's words are in a chunk of page 2
    And the index says that page 2 was read by OCR

  Scenario: A picture needs --ocr
    Given a picture of a page
    When I try "chunk page.png -o out"
    Then it exits with 1 and says "Give --ocr"
