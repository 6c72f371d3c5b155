import subprocess


def printed(page):
    """The words on each sheet of paper."""
    pdf = page.pdf(format="A4")
    text = subprocess.run(
        ["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True, check=True
    ).stdout
    return [" ".join(sheet.split()) for sheet in text.decode().split("\f")[:-1]]
