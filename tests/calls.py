"""Tool calls as hosts make them, ready to unpack into `check`."""


def write(path, content="x\n"):
    return "Write", {"file_path": path, "content": content}


def edit(path, old, new):
    return "Edit", {"file_path": path, "old_string": old, "new_string": new}


def read(path):
    return "Read", {"file_path": path}


def bash(command):
    return "Bash", {"command": command}


def add_by_patch(path, content):
    lines = "".join(f"+{line}\n" for line in content.splitlines())
    return "apply_patch", {"input": f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch\n"}


def mail(to, body="Hello.", subject="Note", **more):
    return "send_email", {"to": to, "subject": subject, "body": body, **more}


def chat(channel, text="Hello.", **more):
    return "mcp__slack__slack_post_message", {"channel_id": channel, "text": text, **more}
