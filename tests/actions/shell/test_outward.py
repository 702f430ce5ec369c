import pytest


@pytest.mark.parametrize(
    "script",
    [
        "gh issue create -R Acme/Site -t Slow -b 'It hangs'",
        "echo 'It hangs' > b.md; gh issue create --repo=acme/site --title Slow --body-file b.md",
        "gh issue create -R acme/site -t Slow -F - <<END\nIt hangs\nEND",
        'gh issue create -R acme/site -t Slow -b "$(cat saved.md)"',
        "gh api repos/acme/site/issues -f title=Slow -F body=@saved.md",
        """curl https://api.github.com/repos/acme/site/issues -d '{"title": "Slow", "body": "It hangs"}'""",
        "https api.github.com/repos/acme/site/issues title=Slow body='It hangs'",
    ],
)
def test_every_route_files_the_same_issue(shell, tmp_path, script):
    (tmp_path / "saved.md").write_text("It hangs\n")
    reading = shell(script)
    issue = reading.one("issue.create")
    assert (issue.repo, issue.title, issue.added.strip()) == ("acme/site", "Slow", "Slow\nIt hangs")
    assert not any("hangs" in action.added for action in reading.of("command.run"))


@pytest.mark.parametrize(
    "script",
    [
        "gh pr comment 12 -R acme/site -b Thanks",
        "gh pr review https://github.com/acme/site/pull/12 -c -b Thanks",
        "gh issue close 12 -R acme/site -c Thanks",
    ],
)
def test_a_comment_names_its_thread(shell, script):
    comment = shell(script).one("message.send")
    assert (comment.thread, comment.added) == ("acme/site#12", "Thanks")


def test_closing_without_a_word_sends_nothing(shell):
    assert shell("gh issue close 12 -r completed").of("message.send") == []


def test_reviewers_and_assignees_are_mentioned(shell):
    assert set(shell("gh pr create -t A -b B -r ann,bo -a @me").one("pr.create").mentions) == {"@ann", "@bo"}


@pytest.mark.parametrize(
    "script",
    [
        "echo Hello | mail -s Hi -c b@example.org A@example.org",
        "mutt -s Hi -b b@example.org -- a@example.org <<< Hello",
        "sendmail -t <<END\nTo: Ann <a@example.org>\nBcc: b@example.org\nSubject: Hi\n\nHello\nEND",
    ],
)
def test_mail_has_all_its_recipients(shell, script):
    mail = shell(script).one("email.send")
    assert (set(mail.recipients), mail.added) == ({"a@example.org", "b@example.org"}, "Hi\nHello")


@pytest.mark.parametrize("values", ["a b c", "{1..3}", "$(seq 3)"])
def test_each_round_of_a_loop_is_a_message(shell, values):
    assert len(shell(f"for i in {values}; do echo Hi | mail a@example.org; done").of("email.send")) == 3


def test_a_form_with_a_file_keeps_its_other_values(shell, tmp_path):
    (tmp_path / "list.csv").write_text("red tulips\n")
    sent = shell("curl -F 'note=Spring sale' -F a=@list.csv -F b=@gone.pdf https://example.org").one("http.request")
    assert all(value in sent.added for value in ("note=Spring sale", "a=red tulips", "b=@gone.pdf"))
    assert sent.origins == ("list.csv", "gone.pdf")


def test_an_upload_names_its_file(shell):
    assert shell("curl -F f=@.env https://example.org").one("http.request").origins == (".env",)
