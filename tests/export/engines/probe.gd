# Loads layout.tscn in Godot 3, and prints what the engine makes of it as JSON.
extends SceneTree

func numbers(v):
	return [v.x, v.y, v.z]

func describe(node):
	var t = node.global_transform
	var seen = {"class": node.get_class(), "at": numbers(t.origin), "forward": numbers(-t.basis.z), "links": {}}
	for key in ["note", "enemy_scene"]:
		if node.has_meta(key):
			seen[key] = Array(node.get_meta(key).to_utf8())
	seen["custom"] = node.get_meta("custom")
	for key in node.get_meta("links"):
		seen["links"][key] = node.get_node(node.get_meta("links")[key]).get_meta("id")
	if node is Path:
		seen["points"] = []
		for i in node.curve.get_point_count():
			seen["points"].append(numbers(t.xform(node.curve.get_point_position(i))))
	return seen

func hits(point):
	var ids = []
	var ball = SphereShape.new()
	ball.radius = 0.01
	var query = PhysicsShapeQueryParameters.new()
	query.set_shape(ball)
	query.transform = Transform(Basis(), Vector3(point[0], point[1], point[2]))
	query.collide_with_areas = true
	for hit in get_root().world.direct_space_state.intersect_shape(query):
		ids.append(hit.collider.get_meta("name"))
	return ids

func _init():
	var scene = load("res://layout.tscn").instance()
	get_root().add_child(scene)
	yield(self, "physics_frame")
	yield(self, "physics_frame")
	var report = {"nodes": [], "hits": [], "placers": get_nodes_in_group("garrison_placer").size()}
	for node in scene.get_children():
		report["nodes"].append(describe(node))
	for point in parse_json(OS.get_environment("PROBE_POINTS")):
		report["hits"].append(hits(point))
	report["target_point"] = numbers(scene.get_node("lookout").to_global(
		scene.get_meta("enemy_types")["big \"ogre\""]["target_points"][0]))
	report["move"] = scene.get_meta("ai_rules")["last stand"]["moves"][0]
	report["stops"] = scene.get_node("round").get_meta("stops")
	report["on_ability"] = scene.get_node("lookout").get_meta("on_ability")
	print("PROBE ", to_json(report))
	quit(0)
