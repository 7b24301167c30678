# Opens layout.tscn in Godot 3 and saves it again. With EDITS set, it makes a designer's edits in between.
extends SceneTree

func edit(scene):
	var guard = scene.get_node("guard")
	var twin = guard.duplicate()
	scene.add_child(twin, true)
	twin.owner = scene
	twin.translation.z += 3
	guard.translation.x += 2
	guard.rotate_y(deg2rad(10))
	guard.set_meta("spawn_range", 12.5)
	scene.get_node("=spare").free()
	scene.get_node("gate").name = "portcullis"
	scene.get_node("portcullis/Shape").shape.extents.x = 3
	scene.get_node("round_1").translation.y += 1
	scene.get_meta("enemy_types")["ogre"]["health"] = 62.5

func _init():
	var scene = load("res://layout.tscn").instance()
	if OS.get_environment("EDITS"):
		edit(scene)
	var packed = PackedScene.new()
	packed.pack(scene)
	scene.free()
	quit(ResourceSaver.save("res://layout.tscn", packed))
