"""Opens each CSV file of the working folder in LibreOffice Calc, set to the language given, and saves it again. With
EDITS set, it types a designer's edits in between."""
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

LANGUAGE = sys.argv[1]
SEPARATOR, POINT = (";", ",") if LANGUAGE == "de-DE" else (",", ".")
SETTINGS = f"""<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>{LANGUAGE}</value></prop></item></oor:items>"""


def options(separator):
    """Double quotes and UTF-8. All else is as Calc has it at first."""
    return [PropertyValue(Name="FilterName", Value="Text - txt - csv (StarCalc)"),
            PropertyValue(Name="FilterOptions", Value=f"{ord(separator)},34,76")]


def edit(name, sheet):
    def cell(row, column):
        return sheet.getCellByPosition(sheet.getCellRangeByPosition(0, 0, 99, 0).DataArray[0].index(column), row)

    def enter(row, column, text):
        cell(row, column).FormulaLocal = text.replace(".", POINT)

    if name == "placer":
        sheet.Rows.removeByIndex(2, 1)
        sheet.copyRange(cell(2, "name").CellAddress, sheet.getCellRangeByPosition(0, 1, 99, 1).RangeAddress)
        enter(2, "z", "-4.125")
        for column, text in (("x", "3.375"), ("yaw", "43.3"), ("spawn_range", "=25/2")):
            enter(1, column, text)
    elif name == "door":
        enter(1, "name", "portcullis")
        cell(1, "size").String = "[6, 2.7, 0.4]"
    elif name == "enemy_type":
        enter(1, "health", "62.5")


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(200):
        try:
            context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
            return context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        except NoConnectException:
            time.sleep(0.5)
    sys.exit("LibreOffice did not start")


with tempfile.TemporaryDirectory() as profile:
    Path(profile, "user").mkdir()
    Path(profile, "user/registrymodifications.xcu").write_text(SETTINGS)
    pipe = f"pipe,name=garrison{os.getpid()};urp;"
    with subprocess.Popen(["soffice", "--headless", f"-env:UserInstallation={Path(profile).as_uri()}",
                           f"--accept={pipe}"]):
        desktop = connect(pipe)
        try:
            for path in sorted(Path.cwd().glob("*.csv")):
                document = desktop.loadComponentFromURL(path.as_uri(), "_blank", 0, options(","))
                if os.environ.get("EDITS"):
                    edit(path.stem, document.Sheets[0])
                document.storeToURL(path.as_uri(), options(SEPARATOR))
                document.close(True)
        finally:
            desktop.terminate()
