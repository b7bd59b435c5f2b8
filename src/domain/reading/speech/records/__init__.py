"""Speech in flat records, which a reader has found in JSON, in columns or in blocks of fields.

1. `fields` learns which is the text, which are the times and which is the speaker.
2. `table` finds the unit of the times, and judges whether the records are speech at all.
3. `utterances` joins words into sentences, and makes the segments.
4. `unread` accounts for whatever else the file holds.
"""
