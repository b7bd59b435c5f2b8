Feature: My index stays in step with a living archive

  Background:
    Given an archive that has been chunked

  Scenario: A store equals a fresh build, and only what changed is embedded
    Given a vector store that is in step with it
    When I edit a section, rename a heading, add a file and delete one
    And I sync the store
    Then it equals a fresh build
    And only the 3 changed chunks were embedded

  Scenario: Files of one name, and repeated text, have ids of their own
    Then every chunk has its path and an id that no other has

  Scenario: A file that is gone is named until I prune it
    When I delete hr/memo.md, and keep a note in its output folder
    And I run "chunk in -o out"
    And I run "chunk in -o out"
    Then the manifest names hr/memo.md as removed, and photo.xyz as skipped
    When I run "chunk in -o out --prune"
    Then only my note is left of hr/memo.md

  Scenario Outline: An archive is not emptied because its inputs cannot be seen
    When <mishap>
    And I try "chunk <inputs> -o out --prune"
    Then every chunk is still there

    Examples:
      | mishap                        | inputs         |
      | in is moved away              | in             |
      | in is left empty              | in             |
      | in/hr is moved away           | in/hr in/legal |
      | in/hr becomes a dangling link | in             |

  Scenario: A file that is caught half saved keeps its last good chunks
    When hr/memo.md is damaged
    And I try "chunk in -o out --prune"
    Then every chunk is still there

  Scenario: Other inputs do not take over the archive's output
    When I try "chunk in/hr -o out --prune"
    Then I am told "holds the chunks of other inputs"
    And every chunk is still there

  Scenario: A password in the archive reaches no chunk
    When prod.env with a password is put into the archive
    And I run "chunk in -o out"
    Then I am told "credentials: prod.env"
    And no output holds the password
