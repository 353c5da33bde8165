//! The table reader, on files as they really come.

use mixscope::{ColumnKey, Decimal, ReadTable, Reading, Separator, read_table};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(text: &str) -> ReadTable {
    read_table(text, &Reading::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn refusal(text: &str) -> String {
    read_table(text, &Reading::default()).expect_err(text).to_string()
}

fn has_note(table: &ReadTable, part: &str) -> bool {
    table.notes.iter().any(|note| note.contains(part))
}

#[test]
fn ordinary_files_read_like_the_clean_one() {
    for text in [
        "x,y\n1.5,20\n-3,4000.25\n7,8",
        "\u{feff}x;y\r\n1,5;20\r\n-3;4.000,25\r\n7;8\r\n;\r\n",
        "x\ty\r1,5\t20\r−3\t4\u{a0}000,25\r７\t8\r",
        "# made by numpy\n# x y\n 1.5e0   2e1\n-3\t4000.25 \n7 8\n",
        "Trial \"3, part 2\n\n\"x\", \"y\"\n\"1.5\", \"20\"\n-3, \"4,000.25\"\n# checked, twice\n7, 8\n",
        "sep=;\nx;y;\n1.5;20;\n-3;4'000.25;\n7;8;\nSource: us\n",
        "```csv\nx,y\n1.5,20,\n-3,4000.25,\n7,8,\n```\n",
        "Sizes,\nx,y\n(cm),kg\n1.5,20\n,\n-3,4000.25\n7,8\n",
        "Exported:,2024\nSource,us\nx,y\n1.5,$20\n-3,\"$4,000.25\"\n7,$8\n",
        "\"x\" \"y\"\n\"1\" 1.5 20\n\"5\" -3 4000.25\n\"3\" 7 8\n",
        ",x,y\n4,1.5,20\n0,-3,4000.25\n9,7,8\n",
        "n|x|y|day\n1|1.5|20|2024-01-02\n2|-3|4000.25|2024-01-03\n3|7|8|2024-01-04\n",
        "date,x,y\n20240102,1.5,20\n20240103,-3,4000.25\n20240201,7,8\n",
        "who,x,y,remark\n#1,1.5,20\n#2,-3,4000.25,\"two\nlines\"\n#3,7,8\nTotal,5.5,4028.25\n",
        "who\tx\ty\nRoom 101 a\t1.5\t20\nRoom 102 a\t-3\t4000.25\nRoom 103 b\t7\t8\n",
    ] {
        let table = read(text);
        assert_eq!(table.columns, ["x", "y"], "{text:?}");
        assert_eq!(table.values, [1.5, 20.0, -3.0, 4000.25, 7.0, 8.0], "{text:?}");
    }
}

#[test]
fn a_file_without_names_loses_no_row_and_no_column() {
    for text in ["5,2.5\n3,4\n9,1\n", "Results\n5,2.5\n3,4\n9,1\n", "My results 2024\n5 2.5\n3 4\n9 1\n"] {
        assert_eq!(read(text).values, [5.0, 2.5, 3.0, 4.0, 9.0, 1.0], "{text:?}");
    }
    assert_eq!(read("0,1\n1,1\n0,0\n").lines, [1, 2, 3]);
}

#[test]
fn numbers_inside_text_do_not_decide_the_separator() {
    assert_eq!(read("day,x\nJan 5 2020,3\nJan 6 2020,9\n").values, [3.0, 9.0]);
    assert_eq!(read("address;x\n12, High St;3\n140, Low St;9\n").values, [3.0, 9.0]);
}

#[test]
fn a_spoilt_row_near_the_top_is_not_a_header() {
    for text in ["k,x\na,oops\na,2\nb,7\n", "x\nabout 3\n2\n7\n", "x,y\noops,NA\n2,5\n7,1\n"] {
        let table = read(text);
        assert_eq!((table.columns[0].as_str(), &table.lines[..]), ("x", &[3, 4][..]), "{text:?}");
        assert!(has_note(&table, "on line 2"), "{text:?}");
    }
    assert!(has_note(&read("x\noops\n2\n7\n"), "Took “oops” on line 2 for the column names"));
    assert_eq!(read("1.5,2\n3,4\nfoo,bar\n5,6\n").lines, [1, 2, 4]);
    assert_eq!(read("Station,12\nHeight,300\n\nt,p\n1.5,2\n3,4\n5,1\n").lines, [5, 6, 7]);
}

#[test]
fn numbers_can_be_names() {
    assert_eq!(read(",0,1\n0,2.5,3\n1,4,5\n").columns, ["0", "1"]);
    assert_eq!(read("land,2019,2020\nPeru,7,3\nChad,4,9\n").columns, ["2019", "2020"]);
}

#[test]
fn gaps_stray_words_and_ragged_rows_are_reported_by_line() {
    let table = read("x,y,kind\n\n1,about 2,a\n3,4,\"b\nb\"\n#N/A,5,c\n6,7,d,8\n9,10,e\n12,Inf,f\n");
    assert_eq!((&table.values[..], &table.lines[..]), (&[3.0, 4.0, 9.0, 10.0][..], &[4, 8][..]));
    assert_eq!(table.text_columns[0].values, ["b\nb", "e"]);
    for part in
        ["“about 2” on line 3, “Inf” on line 9", "3 rows with no number", "lines 3, 6, 9", "columns: line 7"]
    {
        assert!(has_note(&table, part), "{part} is not in {:?}", table.notes);
    }
}

#[test]
fn what_could_mean_two_things_is_said_and_can_be_settled() {
    let text = "x\ty\n1,234\t5\n6,789\t2\n";
    assert!(refusal(text).starts_with("Line 2 has “1,234”"));
    let with = |decimal| read_table(text, &Reading { decimal: Some(decimal), ..Reading::default() }).unwrap();
    assert_eq!([with(Decimal::Point).values[0], with(Decimal::Comma).values[0]], [1234.0, 1.234]);
    assert_eq!(read(&format!("{text}{}2,5\t1\n", "7\t7\n".repeat(5000))).values[0], 1.234);

    assert!(has_note(&read("1,5\n7,25\n"), "could be one"));
    for text in ["x,y\n1,5,2,5\n3,1,4,2\n", "x,y\n1,5,79\n3,6,54\n"] {
        assert!(has_note(&read(text), "save the file with semicolons"), "{text:?}");
    }
    assert_eq!(read("mass\n1,5\n7,25\n").values, [1.5, 7.25]);
    assert_eq!(read("1,5\n7,05\n").values, [1.5, 7.05]);
    let reading = Reading { separator: Some(Separator::Semicolon), ..Reading::default() };
    assert_eq!(read_table("1,5\n7,25\n", &reading).unwrap().values, [1.5, 7.25]);
}

#[test]
fn columns_are_chosen_by_name_or_place() {
    let with = |keys| {
        read_table(
            "id,x,x,k\n1,2,NA,a\n2,5,6,b\n3,1,7,c\n",
            &Reading { columns: Some(keys), ..Reading::default() },
        )
    };
    assert_eq!(
        with(vec![ColumnKey::Name("x".into()), ColumnKey::Index(0)]).unwrap().values,
        [2.0, 1.0, 5.0, 2.0, 1.0, 3.0]
    );
    assert_eq!(with(vec![ColumnKey::Index(2)]).unwrap().columns, ["x (3)"]);
    assert!(with(vec![ColumnKey::Index(3)]).unwrap_err().to_string().contains("line 2 has “a”"));
    assert_eq!(with(vec![ColumnKey::Name("z".into())]).unwrap_err().code(), "bad-option");
}

#[test]
fn refusals_name_their_cause() {
    for (text, cause) in [
        (" \n", "empty"),
        ("x,y\n", "no rows of numbers"),
        ("PK\u{3}\u{4}\u{14}\0", "Save the sheet as CSV"),
        ("[[1,2,3],\n[4,5,6]]", "JSON"),
        ("x,k\n1,a\n2,\"b\n3,c\n4,\"d\"\n", "line 3 is never closed"),
        ("x,y\n1,\n,2\n", "No row has a number in every"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn late_cells_can_overturn_the_decimal_mark() {
    let (doubtful, clear) = ("2;1,234\n".repeat(500), "3;2,5\n".repeat(2));
    assert_eq!(read(&format!("a;b\n1.5;7\n{doubtful}{clear}")).values[..2], [2.0, 1.234]);
    // Also from a row that is left out, where it makes a tie.
    let text = format!("a;b\n1.5;7\n{doubtful}2,5;5;6\n").replace(';', "\t");
    assert!(refusal(&text).contains("Set the decimal mark"));
}

/// Cells and lines that the reader has a rule for.
const ODD: [&str; 24] = [
    "",
    "NA",
    "-",
    ".",
    "oak",
    "Subtotal",
    "Total",
    "sd",
    "#1",
    "// a",
    "1e3",
    "1,5",
    "1.2.3",
    "5-",
    "$4",
    " 7 ",
    "é",
    "\"2.5\"",
    "\"a;b\"",
    "\"a\"\"b\"",
    "\"a\nb\"",
    "1;2",
    "a;b;c",
    "3.0000000000000004",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default()
    })]

    /// A line that begins with a space is never taken in bulk.
    #[test]
    fn rows_in_bulk_read_as_they_do_one_by_one(
        odd in prop::collection::vec((20..600usize, 0..4usize, prop::sample::select(&ODD[..])), 0..40),
        [allow_missing, allow_text] in any::<[bool; 2]>(),
    ) {
        let row = |at: usize| vec![format!("{}.25", at * 7 % 90), format!("-{}", at % 13), ["ash", "elm"][at % 2].into()];
        let mut rows: Vec<Vec<String>> = (0..600).map(row).collect();
        rows[0] = vec!["a".into(), "b".into(), "c".into()];
        for (row, column, cell) in odd {
            match rows[row].get_mut(column) {
                Some(own) => *own = cell.into(),
                None => rows[row] = vec![cell.into()],
            }
        }
        let reading = Reading { allow_missing, allow_text, separator: Some(Separator::Semicolon), ..Reading::default() };
        let [bulk, single] = ["\n", "\n "].map(|end| {
            let lines: Vec<String> = rows.iter().map(|row| row.join(";")).collect();
            format!("{:?}", read_table(lines.join(end), &reading))
        });
        prop_assert_eq!(bulk, single);
    }

    #[test]
    fn a_long_column_has_the_numbers_of_the_standard_library(
        cells in prop::collection::vec(prop_oneof![9 => "-?[0-9]{1,17}(\\.[0-9]{0,16})?", 1 => "[0-9./:-]{0,4}[0-9.]"], 300),
    ) {
        let expected = cells.iter().map(|cell| cell.parse().unwrap_or(f64::NAN).to_bits());
        let lines: String = cells.iter().map(|cell| format!("0.5\t{cell}\n")).collect();
        let reading = Reading {
            columns: Some(vec![ColumnKey::Index(1)]),
            header: Some(true),
            decimal: Some(Decimal::Point),
            separator: Some(Separator::Tab),
            allow_missing: true,
            ..Reading::default()
        };
        let table = read_table(format!("x\ty\n1\t0.5\n{lines}"), &reading).unwrap();
        prop_assert_eq!(Vec::from_iter(table.values[1..].iter().map(|value| value.to_bits())), Vec::from_iter(expected));
    }
}

/// A number of hundredths, written with these marks.
fn written(hundredths: i32, mark: char, grouper: &str) -> String {
    let (sign, whole, fraction) =
        (if hundredths < 0 { "-" } else { "" }, hundredths.abs() / 100, hundredths.abs() % 100);
    match whole {
        ..1000 => format!("{sign}{whole}{mark}{fraction:02}"),
        _ => format!("{sign}{}{grouper}{:03}{mark}{fraction:02}", whole / 1000, whole % 1000),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_table_in_any_dialect_reads_back(
        rows in (2..6usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(-900_000..900_000, width), 3..20)),
        separator in prop::sample::select(vec![",", ", ", ";", "\t", " ", "   ", "|"]),
        end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        top in prop::sample::select(vec!["", "\u{feff}", "Field notes\n\n", "# run 7, by hand\n# 2024-01-05\n"]),
        label in prop::option::of(prop::sample::select(vec!["oak", "New York", "a, b; c", "5\" nail", "桜"])),
        [commas, grouped, quoted, header, trailing, gaps] in any::<[bool; 6]>(),
    ) {
        let (mark, grouper) = if commas { (',', ".") } else { ('.', ",") };
        let line = |cells: Vec<String>| {
            let quote = |cell: &String| match quoted || cell.contains('"') || cell.contains(&separator[..1]) {
                true => format!("\"{}\"", cell.replace('"', "\"\"")),
                false => cell.clone(),
            };
            let cells: Vec<String> = cells.iter().map(quote).collect();
            cells.join(separator) + if trailing { separator } else { "" } + if gaps { "\n\n" } else { "\n" }
        };
        let names = &["größe", "重さ", "длина (мм)", "x y", "e"][..rows[0].len()];
        let mut text = top.to_owned();
        if header {
            text += &line(label.map(|_| "kind").iter().chain(names).map(|name| name.to_string()).collect());
        }
        for row in &rows {
            let numbers = row.iter().map(|&value| written(value, mark, if grouped { grouper } else { "" }));
            text += &line(label.map(String::from).into_iter().chain(numbers).collect());
        }

        let table = read(&text.replace('\n', end));
        let expected: Vec<f64> = rows.concat().into_iter().map(|value| f64::from(value) / 100.0).collect();
        prop_assert_eq!(&table.values, &expected, "{:?}", text);
        prop_assert!(!header || table.columns == names, "{:?} from {:?}", table.columns, text);
        prop_assert_eq!(table.text_columns.first().map(|column| column.values[0].as_str()), label);
    }

    #[test]
    fn digits_are_rounded_as_the_standard_library_rounds_them(cell in "-?[0-9]{1,12}(\\.[0-9]{0,12})?") {
        let expected: f64 = cell.parse().unwrap();
        for (decimal, mark) in [(Decimal::Point, "."), (Decimal::Comma, ",")] {
            let reading = Reading { decimal: Some(decimal), separator: Some(Separator::Tab), ..Reading::default() };
            let table = read_table(format!("x\n{}", cell.replace('.', mark)), &reading).unwrap();
            prop_assert_eq!(table.values[0].to_bits(), expected.to_bits());
        }
    }

    #[test]
    fn random_text_gives_whole_rows_or_a_refusal(
        text in prop_oneof!["[0-9,;.\"\t \n\r#ex%$|:é１−-]{0,80}", "([0-2a\"#]{0,2}[, \t\n]){0,30}", "\\PC{0,60}"],
        header in any::<Option<bool>>(),
    ) {
        if let Ok(table) = read_table(text, &Reading { header, ..Reading::default() }) {
            prop_assert_eq!(table.values.len(), table.lines.len() * table.columns.len());
            prop_assert!(table.values.iter().all(|value| value.is_finite()));
            prop_assert!(table.text_columns.iter().all(|column| column.values.len() == table.lines.len()));
        }
    }
}
