//! The screens with no mouse.

use antics_tests::system::{Sandbox, Screen, Window, isolated, layout};

use crate::{host, until_told, write_short_tuning};

fn choose(window: &Window, name: &str) {
    layout::move_focus(window, name, |direction| window.tap(&format!("Arrow{direction}")));
    window.tap("Enter");
}

#[test]
fn the_keys_alone_reach_each_page_a_room_and_a_rematch() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let native = host(&sandbox, "Ann", "--mode roam");
        let window = Window::open(&sandbox, "");
        for (button, page, inside) in
            [("Settings", "settings", "Invert flying"), ("Avatar", "avatar", "Colour: Plum")]
        {
            choose(&window, button);
            window.until_screen(page);
            choose(&window, inside);
            window.photograph(&format!("keys-{page}"));
            window.tap("Escape");
        }
        choose(&window, "Join");
        window.until_screen("join");
        window.frames(3);
        window.type_text(&native.invite());
        window.tap("Enter");
        window.until_screen("lobby");
        window.tap("Tab");
        layout::move_focus(&window, "Your name", |direction| window.tap(&format!("Arrow{direction}")));
        window.type_text("Bo");
        window.tap("Enter");
        assert_eq!(window.frames(5)["screen"], "lobby", "the Enter that ends a name must not press Ready");
        window.tap("Enter");
        window
            .until("the match", |probe| probe["screen"] == "match" && probe["seats"][1]["colour"] == "plum");
        window.tap("Enter");
        window.type_text("hello");
        window.tap("Enter");
        until_told(&window, "hello");
        native.wait_to_say("<Bo> hello");
        window.tap("Escape");
        choose(&window, "Leave");
        window.until_screen("menu");
        drop((window, native));

        write_short_tuning(&sandbox);
        let window = Window::open(&sandbox, "practice --bots 3 --tuning short.toml --name Cy");
        window.until_screen("results");
        window.frames(3);
        window.tap("Enter");
        window.until("a rematch", |probe| {
            probe["party"]["report"]["matches"] == 2 && probe["seats"][0]["name"] == "Cy"
        });
        let settings = std::fs::read_to_string(sandbox.path("home/settings.toml")).unwrap();
        assert!(
            settings.contains("name = \"Bo\"") && settings.contains("invert_flight = true"),
            "{settings}"
        );
    });
}
