TABLE = "table-0.2to0.3_0.6to1"


def test_a_pasted_entry_stands_until_its_text_is_cleared(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tournament", "booth")
    ann.look()
    refused = ann.submit(text="table-7")
    assert "paste-text-error" in refused.attributes("id")
    assert refused.form().fields["text"] == "table-7"
    ann.submit(text=TABLE)
    ann.look()
    assert "entered with table" in ann.submit().text
    assert ann.look().form().fields["text"] == TABLE
    assert "entered with cutoff 0.7" in ann.submit(text="", draw1="0.7").text
