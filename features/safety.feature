Feature: Mistakes cost nothing
  A failed run leaves earlier output as it was, and other people's files are never touched.

  Background:
    Given a meeting of 100 cues in English
    And I have run "chunk meeting.vtt -o out --target-tokens 500"

  Scenario Outline: Bad input gets a clear error
    Given these faulty inputs exist
    When I try "chunk <arguments> -o out"
    Then it exits with <status> and a line or two that say "<cause>"
    And out is as it was

    Examples:
      | arguments                       | status | cause                         |
      | missing.vtt                     | 1      | missing.vtt was not found     |
      | empty.vtt                       | 1      | empty.vtt is empty            |
      | empty.md                        | 1      | empty.md is empty             |
      | binary.vtt                      | 1      | binary.vtt is binary          |
      | silent.vtt                      | 1      | silent.vtt holds no speech    |
      | login.vtt                       | 1      | login.vtt is a web page       |
      | meeting.vtt --tokenizer cl100k  | 2      | Did you mean 'cl100k_base'?   |
      | meeting.vtt --format markdwn    | 2      | Did you mean 'markdown'?      |
      | meeting.vtt --encoding klingon  | 2      | unknown encoding              |
      | meeting.vtt --target-tokens 0   | 2      | 1 or more, not 0              |
      | meeting.vtt --target-tokens 20  | 2      | It needs at least             |
      | meeting.vtt --max-input-bytes 9 | 1      | --max-input-bytes             |

  Scenario: A folder that cannot be written
    When I try "chunk meeting.vtt -o meeting.vtt/out"
    Then it exits with 1 and a line or two that say "cannot write to meeting.vtt/out"

  Scenario: A rerun with fewer chunks leaves none over, and keeps my files
    Given I keep notes.txt, source.md, chunks.jsonl and chunks/mine.json in out
    When I run "chunk meeting.vtt -o out"
    Then out holds only one chunk, the index and my files

  Scenario: Another program's index is not overwritten
    Given another program wrote other/index.json
    When I try "chunk meeting.vtt -o other"
    Then it exits with 1 and a line or two that say "--force"
    And "chunk meeting.vtt -o other --force" passes

  Scenario Outline: verify catches a chunk that is not what was written
    Given a chunk was <harmed>
    When I try "verify out"
    Then it exits with 1 and says "<finding>"

    Examples:
      | harmed  | finding                    |
      | edited  | chunk-002.json: its hash   |
      | removed | chunk-002.json is missing  |
      | added   | is not in the index        |
      | swapped | edited or swapped          |

  Scenario: An unchanged input is skipped
    When I run "chunk meeting.vtt -o out --target-tokens 500"
    Then I am told "unchanged"
    And out is as it was

  Scenario: One bad file in a folder fails alone
    Given a folder of 3 good files and a damaged one
    When I try "chunk archive -o all"
    Then it exits with 1 and says "broken.pdf is"
    And the manifest lists 3 as ok and broken.pdf as failed
