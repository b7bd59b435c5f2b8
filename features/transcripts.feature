Feature: A transcript in any layout is read as it was spoken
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

  Scenario: A known export is a transcript, whatever is said in it
    Given the file "chat.txt" with
      """
      14/03/31, 20:10 - Ada added Bo
      14/03/31, 20:11 - Ada: Monday
      14/03/31, 20:12 - Bo: Done
      """
    When I run "chunk chat.txt -o out"
    Then the speakers are "-, Ada, Bo"
    And the last segment starts at 120000 ms

  Scenario: A list of participants and the title of a section speak no words
    Given the file "call.txt" with
      """
      Results call
      Al Ek - Chief Executive
      Bea Li - Alder Securities
      Operator
      Welcome. I now hand over to our host.
      Al Ek
      Thanks. We had a good spring.
      Question-and-Answer Session
      Operator
      Our first question is from Bea Li.
      Bea Li
      Will it last?
      Al Ek
      Yes.
      """
    When I run "chunk call.txt -o out"
    Then the speakers are "-, -, Operator, Al Ek, -, Operator, Bea Li, Al Ek"

  Scenario: A doubtful stretch has no speaker, and I am told where it is
    Given the file "call.txt" with
      """
      Al: Is the roof done?
      Bea: No, I ran out of tiles.
      <gus> I have some
      Al: When can you finish it?
      Bea: In May.
      """
    When I run "chunk call.txt -o out"
    Then the speakers are "Al, Bea, -, Al, Bea"
    And I am told "line 3"

  Scenario: The times are those that stand in the file
    Given the file "call.txt" with
      """
      [05:10:00] Al: Is the roof done?
      [05:10:04] Bea: No, I ran out of tiles.
      [05:10:10] Al: When can you finish it?
      """
    When I run "chunk call.txt -o out"
    Then the last segment starts at 18610000 ms
