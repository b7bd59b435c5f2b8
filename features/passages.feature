Feature: I get the passage, not the file
  Whatever is printed fits my budget, is the source's own words, and says where it is from.

  Background:
    Given the sample meeting and handbook

  Scenario: I see what a meeting holds before I read it
    When I run "outline planning.vtt"
    Then it prints "00:05:44" and "Tomas Lind 01:"

  Scenario: An outline shows less depth to fit
    When I run "outline handbook.md --max-tokens 90"
    Then it prints "Harbour handbook" but not "Timetable"
    And what is printed has at most 90 tokens

  Scenario: I read what one person said in a range of time
    When I run "read planning.vtt --from 3:00 --to 3:30 --speaker tomas"
    Then it prints "00:03:02 Tomas Lind: If it closes" but not "Wei Chen"

  Scenario: What does not fit says how to go on
    When I follow the cursors of "read handbook.md --max-tokens 400"
    Then I have read all of handbook.md once

  Scenario: A range outside the file gives the file's range
    When I try "read planning.vtt --from 1:00:00"
    Then it exits with 2 and a line or two that say "00:00:00 to 00:05:44"

  Scenario: A question is answered within my budget, under a citation that I can read
    When I run "search 'what do recycled composites cost' . --max-tokens 150"
    Then it prints "Recycled composite" and "[planning.vtt 00:"
    And what is printed has at most 150 tokens
    And read gives the first passage back for its citation

  Scenario: A misspelled word is searched as the text spells it, and I am told
    When I run "search bicicle planning.vtt"
    Then I am told "Searched for bicycle"
    And it prints "[planning.vtt 00:" and "bicycle"

  Scenario: Other wordings find what mine does not
    When I run "search 'price of timber' . --also 'oak costs' --max-tokens 150"
    Then it prints "Oak costs thirty-one thousand" but not "weak match"

  Scenario: A subject that is not there costs me little
    When I run "search 'ferry ransomware' ."
    Then it prints "[weak match: nothing has" and "ransomware"
    And what is printed has at most 400 tokens

  Scenario: A bad file is named and the rest are searched
    Given a damaged PDF beside them
    When I run "search ferry ."
    Then I am told "broken.pdf"
    And it prints "[handbook.md line" and "[planning.vtt 00:"

  Scenario: Two contracts that differ in a word are both printed
    Given a contract acme.md that says "shall be liable"
    And a contract bolt.md that says "shall not be liable"
    When I run "search 'liable losses' contracts"
    Then it prints "shall be liable" and "shall not be liable"

  Scenario: Two contracts with the same words are both named
    Given a contract acme.md that says "shall be liable"
    And a contract bolt.md that says "shall be liable"
    When I run "search 'liable losses' contracts"
    Then it prints "[contracts/acme.md line 1]" and "[contracts/bolt.md line 1]"

  Scenario: I am told of matching files that did not fit
    Given a contract acme.md that says "shall be liable"
    And a contract bolt.md that says "shall not be liable"
    When I run "search 'liable losses' contracts --max-tokens 50"
    Then it prints "shall be liable" and "[1 more file matches]"

  Scenario: I list only the files that I name by a pattern
    When I run "search ferry . --include '*.md' --per-file 1"
    Then it prints "[handbook.md line" but not "planning.vtt"

  Scenario: JSON fits my budget too
    When I run "read planning.vtt --json --max-tokens 500"
    Then what is printed has at most 500 tokens
