Feature: Retrieved material fits a prompt

  Scenario: Sources share the budget by weight
    When I share 1000 tokens between memories, code and experiences
    Then they get 166, 333 and 500

  Scenario: A file is truncated to fit
    Given the handbook
    When I run "truncate document.md --max-tokens 100"
    Then it prints the start of the document in 80 to 100 Claude tokens

  Scenario: What one source leaves unused goes to the others
    Given one short memory and 30 long pieces of code
    When I assemble a prompt of 1000 tokens
    Then it has between 950 and 1000 tokens
    And it has a section for each source, with the best code first
    And each cut piece closes its fence and says where the rest is
    And every item is reported as included or dropped

  Scenario: A malformed item is named by its line
    Given a file of items whose third line is not JSON
    When I try "assemble items.jsonl --max-tokens 100"
    Then it exits with 1 and a line or two that say "line 3"

  Scenario: A long log is shortened to its start, its end and its failure
    Given a log of 6000 lines with one failure in the middle
    When I run "shorten build.log --max-tokens 200"
    Then it prints "FAILED: the ramp is stuck" and "lines left out]"
    And it prints "ferry 0 left" and "ferry 2999 left"

  Scenario Outline: A request that overflows is made to fit, and its provider accepts it
    Given a conversation in the <shape> shape with 30 long results
    When I fit the request to 3000 tokens
    Then it is counted at no more than 3000 tokens
    And every call has its result, and all my own words are there

    Examples:
      | shape     |
      | chat      |
      | responses |
      | anthropic |

  Scenario: Chunks and passages go into a prompt with their citations
    Given the handbook
    When I assemble a chunk and a passage of it
    Then each stands under a citation that read can be given
