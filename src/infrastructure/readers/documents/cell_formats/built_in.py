"""The format codes that a file only gives the number of."""

BUILT_IN = {
    **dict.fromkeys([1, 59], "0"),
    **dict.fromkeys([2, 60], "0.00"),
    **dict.fromkeys([3, 61], "#,##0"),
    **dict.fromkeys([4, 62], "#,##0.00"),
    **dict.fromkeys([9, 67], "0%"),
    **dict.fromkeys([10, 68], "0.00%"),
    **dict.fromkeys([12, 69], "# ?/?"),
    **dict.fromkeys([13, 70], "# ??/??"),
    **dict.fromkeys([5, 6, 37, 38, 41, 42], "#,##0;(#,##0)"),
    **dict.fromkeys([7, 8, 39, 40, 43, 44], "#,##0.00;(#,##0.00)"),
    # How these look depends on the reader's country, so they are written as ISO 8601.
    **dict.fromkeys([14, *range(27, 32), 36, *range(50, 59), *range(71, 75), 81], "yyyy-mm-dd"),
    **dict.fromkeys([22, 77], "yyyy-mm-dd h:mm"),
    **dict.fromkeys([21, *range(32, 36), 76], "h:mm:ss"),
    **dict.fromkeys([20, 75], "h:mm"),
    **dict.fromkeys([45, 78], "mm:ss"),
    **dict.fromkeys([46, 79], "[h]:mm:ss"),
    **dict.fromkeys([47, 80], "mm:ss.0"),
    11: "0.00E+00",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    48: "##0.0E+0",
}
