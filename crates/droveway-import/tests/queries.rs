//! Scenarios, and lines of points.

use droveway_import::internal::parse_queries;

#[track_caller]
fn points(file: &str) -> Vec<[[f32; 2]; 2]> {
    parse_queries(file.as_bytes()).unwrap().iter().map(|query| [query.from, query.to]).collect()
}

#[test]
fn a_scenario_names_cells_and_publishes_lengths() {
    for file in [
        "version 1\n3\tmaps/dao/arena.map\t49\t40\t1\t11\t2\t12\t1.41\n\n",
        "Version 1.0\r\n3 My Maps/arena 2.map 49 40 1 11 2 12 1.41\r\n",
        "3\t1024\t49\t40\t1\t11\t2\t12\t1,41",
    ] {
        let queries = parse_queries::<2>(file.as_bytes()).unwrap();
        assert_eq!(points(file), [[[1.5, 11.5], [2.5, 12.5]]]);
        assert_eq!((queries[0].length, queries[0].map_size), (Some(1.41), Some([49, 40])));
    }
}

#[test]
fn two_points_can_be_written_in_any_usual_way() {
    for file in [
        "1 2 -3 4.5",
        "1,2 -3,4.5 # to the gate and back again",
        "1\t2\t-3\t45e-1\n\n",
        "\u{feff}x1,y1,x2,y2\r\n1,2,-3,4.5\r\n",
        "# from and to\n(1, 2); (-3, +4.5)",
        "1,2;-3,4.5",
        "1;2,0;-3;4,5",
        "x1\ty1\tx2\ty2\n1\t2\t-3\t4,5",
        "x1,x2,y1,y2\n1,-3,2,4.5",
        "x2 y2  x1 y1\n-3 4.5  1 2",
        "Trips\nName;Goal X;Goal Y;Start X;Start Y;Note\n\"gate; north\";-3;4,5;1;2;\n;;;;;",
        "```csv\nx1,y1,x2,y2\n1,2,−3,4.5\n```",
        "name,x1,y1,x2,y2\n-,m,m,m,m\n\"the\n\n\"\"old\"\" gate\",1,2,-3,4.5",
        "x1,y1,x2,y2,note\n1,2,-3,4.5,a 5\" gap",
        "name,x1,y1,x2,y2\ngate,1,2,-3,4.5\nTotal,1,2,-3,4.5",
        "name,x1,y1,x2,y2\nTotal,1,2,-3,4.5",
        "id,from_x,from_y,to_x,to_y\n,1,2,-3,\"4,5\"",
    ] {
        assert_eq!(points(file), [[[1.0, 2.0], [-3.0, 4.5]]], "{file}");
    }
    assert!(points("").is_empty() && points("version 1\n").is_empty());
}

#[test]
fn a_last_row_is_a_query_unless_both_its_name_and_its_numbers_are_those_of_a_total() {
    for (last, count) in [("Total,3,4,5,6.5", 2), ("Total,3,4,5,7", 3), ("well,3,4,5,6.5", 3)] {
        assert_eq!(points(&format!("id,x1,y1,x2,y2\na,1,1,1,1\nb,2,3,4,5.5\n{last}")).len(), count);
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (file, expected) in [
        ("1 2 3 4\n\n1 2 3", "line 3: two points on a grid are 4 numbers, not 3"),
        ("1 2 3 4 5 6", "line 1: two points on a grid are 4 numbers, not 6"),
        ("1 NaN 3 4", "line 1: \"NaN\" is not a finite number"),
        ("1 2 3 1e99", "line 1: \"1e99\" is not a finite number"),
        ("l 2 3 4\n1 2 3 4", "line 1: \"l\" is not a finite number"),
        ("1 2 3 4\nthe end", "line 2: \"the\" is not a finite number"),
        ("#REF!,2,3,4\n1,2,3,4", "line 1: \"#REF!\" is not a finite number"),
        ("1,2,(3),4", "line 1: (3) may mean 3 or -3"),
        ("xp,xq,yp,yq\n1,2,3,4", "line 1: the columns are \"xp xq yp yq\""),
        ("id,x1,y1,x2,y2\n7,1,2,3", "line 2: this row has 4 fields, but the heading has 5"),
        ("id,x1,y1,x2,y2\n7,1,5,2,3,4", "line 2: this row has 6 fields, but the heading has 5"),
        ("id,x1,y1,x2,y2\nseven,a,b,c,d", "line 2: \"a\" is not a finite number"),
        ("Trips\nx1,y1,x2,y2", "line 2: there are no queries under this heading"),
        ("id,x1,y1,x2,y2\n\"a,1,2,3,4\nb,1,2,3,4", "line 2: a quotation mark is never closed"),
        ("id,x1,y1,x2,y2\n\"a\nb\",1,2,3,4\nc,1,2,3,?", "line 4: \"?\" is not a finite number"),
        ("not a query file", "line 1: \"not\" is not a finite number"),
        ("version 1\n0 a.map 9 9 1 1 2", "line 2: a scenario's line has 9 fields, but this has 7"),
        ("version 1\n0 a.map 9 9 1 -1 2 2 1", "line 2: \"-1\" is not a whole number"),
    ] {
        let error = parse_queries::<2>(file.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_query_on_a_mesh_is_six_numbers() {
    for file in ["1 2 3 -4 5 6.5", "x1,y1,z1,x2,y2,z2\r\n1,2,3 -4,5,6.5 # up the stairs"] {
        let queries = parse_queries::<3>(file.as_bytes()).unwrap();
        let points: Vec<_> = queries.iter().map(|query| [query.from, query.to]).collect();
        assert_eq!(points, [[[1.0, 2.0, 3.0], [-4.0, 5.0, 6.5]]]);
    }
    for (file, expected) in [
        ("1 2 3 4 5 6\n1 2 3 4", "line 2: two points on a mesh are 6 numbers, not 4"),
        ("1 2 3 4 5 6 7 8 9", "line 1: two points on a mesh are 6 numbers, not 9"),
        ("xp zp yp xq zq yq\n1 2 3 4 5 6", "line 1: the columns are"),
        ("version 1\n0 a.map 9 9 1 1 2 2 1", "line 1: this is a Moving AI scenario"),
    ] {
        let error = parse_queries::<3>(file.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
