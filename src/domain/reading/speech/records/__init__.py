"""Speech in JSON, columns or blocks of fields.

1. `nested`, `sibling_lists` and `field_blocks` find the flat records that hold the speech.
2. `fields` learns which is the text, which are the times and which is the speaker.
3. `table` finds the unit of the times, and judges whether the records are speech at all.
4. `utterances` joins words into sentences, and makes the segments.
5. `unread` accounts for whatever else the file holds.
"""
