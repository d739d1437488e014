use std::hint::black_box;

fn depth(n: u32) -> u32 {
    if n == 0 { 0 } else { black_box(depth(black_box(n - 1))) + 1 }
}

fn main() {
    let mut action = String::new();
    std::io::stdin().read_line(&mut action).unwrap();
    match action.trim() {
        "deep" => assert_eq!(depth(1_000_000), 1_000_000),
        "hog" => drop(black_box(vec![1u8; 600 << 20])),
        "refused" => drop(black_box(vec![1u8; 1 << 50])),
        _ => {}
    }
    if cfg!(ONLINE_JUDGE) {
        println!("ok");
    }
}
