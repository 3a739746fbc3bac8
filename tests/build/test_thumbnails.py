def test_the_index_shows_the_pages_of_the_last_build(run, write, tmp_path):
    def pictures_of(words):
        assert run("build", write("note.md", f"# Note\n\n{words}\n"), "--as", "handout").status == 0
        return {path.read_bytes() for path in tmp_path.glob("output/assets/note-page-*.png")}

    first, second = pictures_of("The ferryman lies."), pictures_of("All is well.")
    assert first
    assert first.isdisjoint(second)
