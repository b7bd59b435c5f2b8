Feature: A transcript of any shape is read as it was spoken
  So that nobody is given words that they did not say.

  Scenario: The way that turns open is learned from the file
    Given the file "call.md" with
      """
      ## Tiles

      **Al Ek** - I think it leaks.

      Note: it did last year too.

      **Bea Li** - Yeah, it does.

      **Al Ek** - Thanks.
      """
    When I run "chunk call.md -o out"
    Then the speakers are "-, Al Ek, Bea Li, Al Ek"

  Scenario: The roles of columns and the unit of times are learned too
    Given the file "call.csv" with
      """
      at,who,said
      1000,A,I think it leaks.
      3000,B,"Yeah, it does."
      5000,A,Who can fix it?
      """
    When I run "chunk call.csv -o out --rename A=Al --rename B=Bea"
    Then the speakers are "Al, Bea, Al"
    And the last segment starts at 5000 ms

  Scenario: I can state a shape that cannot be learned
    Given the file "call.txt" with
      """
      al~It leaks.
      bea~It does.
      """
    When I run "chunk call.txt -o out --turn-pattern (?P<speaker>[a-z]+)~"
    Then the speakers are "al, bea"

  Scenario: I am told when a document may be a transcript
    Given the file "call.txt" with
      """
      Ash
      The wood is pale.
      Elm
      The wood is tough.
      Ash
      It splits well.
      Elm
      It does not.
      """
    When I run "chunk call.txt -o out"
    Then I am told "--format plain"

  Scenario: I am told when a stated transcript has no turns
    Given the file "call.txt" with
      """
      It rained all day.
      """
    When I run "chunk call.txt -o out --format plain"
    Then I am told "found no turns"
