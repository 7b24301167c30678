"""Readers that are not ours accept the glTF, JSON and CSV. NODE_PATH must lead to npm's gltf-validator."""
import csv
import json
import subprocess

from exported import RESOURCES, ExportCase, entity, read

VALIDATE_GLTF = """
const files = process.argv.slice(1).map(path => new Uint8Array(require("fs").readFileSync(path)));
Promise.all(files.map(bytes => require("gltf-validator").validateBytes(bytes)))
    .then(reports => console.log(JSON.stringify(reports.flatMap(report => report.issues.messages))));
"""


class OpenFormatsTest(ExportCase):
    def test_the_khronos_validator_passes_exports_and_shipped_meshes(self):
        self.need("node")
        if subprocess.run(["node", "-e", "require('gltf-validator')"], capture_output=True).returncode:
            self.lack("gltf-validator")
        files = [self.export("gltf") / "layout.gltf", *RESOURCES.glob("*/*.glb")]
        self.layout["entities"] = []
        files.append(self.export("gltf", "empty") / "layout.gltf")
        messages = json.loads(self.call("node", "-e", VALIDATE_GLTF, *files).stdout)
        self.assertEqual([m for m in messages if m["severity"] <= 1], [])

    def test_the_json_is_valid_against_the_shipped_schema(self):
        try:
            import jsonschema
        except ImportError:
            self.lack("python3-jsonschema")
        schema, exported = read(RESOURCES / "schemas/layout.schema.json"), read(self.export("json") / "layout.json")
        jsonschema.validate(exported, schema)
        entity(exported, "lookout")["spawn_range"] = "far"
        self.assertRaises(jsonschema.ValidationError, jsonschema.validate, exported, schema)

    def test_csv_and_gltf_carry_moves_and_orders(self):
        with open(self.export("csv") / "ai_rules.csv", encoding="utf-8-sig", newline="") as file:
            moves = {row["name"]: json.loads(row["moves"]) for row in csv.DictReader(file)}
        gltf = read(self.export("gltf") / "layout.gltf")
        self.assertEqual(moves["last stand"], gltf["scenes"][0]["extras"]["ai_rules"]["last stand"]["moves"])
        self.assertEqual(moves["last stand"][0]["when"][0]["name"], "fear")
        lookout = next(node["extras"] for node in gltf["nodes"] if node["name"] == "lookout")
        self.assertEqual(lookout["on_alert"][0]["with"], "last stand")

    def test_csv_gives_back_the_text_and_runs_none_of_it(self):
        entity(self.layout, "Lookout").update(note="'quoted", layer=" @SUM(A1)")
        with open(self.export("csv") / "placer.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual([row["name"] for row in rows], ["lookout", "Lookout", "'=1+1", '城 "a",\nb'])
        self.assertEqual((rows[1]["note"], rows[1]["layer"]), ("''quoted", "' @SUM(A1)"))
        self.assertEqual((rows[0]["note"], rows[0]["z"]), (entity(self.layout, "lookout")["note"], "-7"))
        self.assertEqual(json.loads(rows[0]["custom"]), entity(self.layout, "lookout")["custom"])
