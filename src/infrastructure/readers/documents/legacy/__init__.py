"""Word's older formats. Each is translated to the elements of a DOCX, and then read as one."""
