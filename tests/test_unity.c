// --game on Unity's scripts and prefabs. Each apex is compared with the sum of its frames.
#include "tests/support/games.h"
#include "tests/support/shell.h"

#define YAML "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
#define PREFAB_GUID "fedcba9876543210fedcba9876543210"

// `part` is the object with the file ID 3, and `values` are the script's.
static void write_prefab(const char *part, const char *values) {
    char *prefab = text_create(
        "%s--- !u!1 &1\nGameObject:\n  m_Name: Hero\n  m_Component:\n  - component: {fileID: 2}\n"
        "  - component: {fileID: 3}\n  - component: {fileID: 4}\n"
        "--- !u!4 &2\nTransform:\n  m_GameObject: {fileID: 1}\n  m_Father: {fileID: 0}\n"
        "%s  m_GameObject: {fileID: 1}\n"
        "--- !u!114 &4\nMonoBehaviour:\n  m_GameObject: {fileID: 1}\n  m_Enabled: 1\n"
        "  m_Script: {fileID: 11500000, guid: " PLAYER_GUID ", type: 3}\n%s",
        YAML, part, values);
    write_file("Assets/Hero.prefab", prefab);
    write_file("Assets/Hero.prefab.meta", "guid: " PREFAB_GUID "\n");
    free(prefab);
}

static double apex_at(int hz) {
    csv("sweep --game . --hz %d", hz);
    return number_at(0, "apex");
}

TEST(a_controller_falls_short_by_the_frame_rate) {
    write_unity_game();
    assert_near(apex_at(30), apex_with_gravity_first(sqrt(80), 20, 30), 1e-9);
    assert_near(apex_at(144), apex_with_gravity_first(sqrt(80), 20, 144), 1e-9);
    expect_exit(1, "jumpbench diagnose --game .");
    assert_has(last.out, "jumpHeight is 2, but the jump peaks at 1.854 at 30 Hz");
}

TEST(a_scene_overrides_a_prefab_which_overrides_the_script) {
    write_unity_game();
    write_prefab("--- !u!143 &3\nCharacterController:\n", "  body: {fileID: 3}\n  jumpHeight: 3\n");
    assert_near(apex_at(30), apex_with_gravity_first(sqrt(120), 20, 30), 1e-9);
    write_file("Assets/Level.unity",
               YAML "--- !u!1001 &9\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n"
                    "    - target: {fileID: 4, guid: " PREFAB_GUID ", type: 3}\n"
                    "      propertyPath: jumpHeight\n      value: 5\n"
                    "  m_SourcePrefab: {fileID: 100100000, guid: " PREFAB_GUID ", type: 3}\n");
    assert_near(apex_at(30), apex_with_gravity_first(sqrt(200), 20, 30), 1e-9);
}

TEST(a_rigidbody_steps_at_the_fixed_timestep) {
    write_behaviour("void Update() {\n"
                    "    if (Input.GetKeyDown(KeyCode.Space))\n"
                    "        GetComponent<Rigidbody2D>().AddForce(Vector2.up * 30, "
                    "ForceMode2D.Impulse);\n}\n");
    write_prefab("--- !u!50 &3\nRigidbody2D:\n  m_Mass: 2\n  m_GravityScale: 3\n", "");
    assert_near(apex_at(144), apex_with_gravity_first(15, 3 * 9.81, 50), 1e-9);
    write_file("ProjectSettings/TimeManager.asset",
               YAML "--- !u!5 &1\nTimeManager:\n  Fixed Timestep: 0.04\n");
    assert_near(apex_at(144), apex_with_gravity_first(15, 3 * 9.81, 25), 1e-9);
}

TEST(the_input_system_calls_its_handler) {
    write_behaviour(
        "public Rigidbody body;\nbool wants;\n"
        "void OnJump(UnityEngine.InputSystem.InputValue value) { wants = true; }\n"
        "void FixedUpdate() {\n"
        "    if (wants) body.velocity = new Vector3(0, 7, 0);\n    wants = false;\n}\n");
    assert_near(apex_at(60), apex_with_gravity_first(7, 9.81, 50), 1e-9);
}

TEST(a_transform_may_be_moved_by_hand) {
    write_behaviour(
        "float rise;\nbool flying;\nvoid Update() {\n"
        "    if (!flying && Input.GetButtonDown(\"Jump\")) { flying = true; rise = 9; }\n"
        "    if (!flying) return;\n"
        "    transform.position += Vector3.up * rise * Time.deltaTime;\n"
        "    rise -= 61 / 2 * Time.deltaTime;\n}\n");
    // A quotient of integers is an integer.
    assert_near(apex_at(40), apex_with_move_first(9, 30, 40), 1e-9);
}

TEST(a_script_with_no_project_says_that_a_scene_may_override_it) {
    write_unity_game();
    expect_exit(0, "mv Assets/Player.cs . && rm -r Assets ProjectSettings");
    csv("sweep --game Player.cs --hz 30");
    assert_near(number_at(0, "apex"), apex_with_gravity_first(sqrt(80), 20, 30), 1e-9);
    assert_has(last.err, "may override");
}

TEST(a_curve_is_refused_at_its_line) {
    write_unity_game();
    expect_exit(0, "sed -i 's/Vector3 motion;/& public AnimationCurve shape;/; "
                   "s/+= Pull/& * shape.Evaluate(motion.y)/' Assets/Player.cs");
    expect_exit(2, "jumpbench sweep --game .");
    assert_has(last.err, "Assets/Player.cs:11:");
    assert_has(last.err, "shape.Evaluate");
}

TEST(a_setting_that_no_file_gives_is_listed_as_assumed) {
    write_unity_game();
    csv("sweep --game . --hz 30");
    assert_has(last.err, "assumed: no move is dropped for being shorter than Min Move Distance");
}

TEST(a_coroutine_waits) {
    write_behaviour(
        "public CharacterController body;\nfloat rise;\n"
        "IEnumerator Hop() { rise = 4; yield return new WaitForSeconds(0.24f); rise = -4; }\n"
        "void Update() {\n"
        "    if (Input.GetButtonDown(\"Jump\")) StartCoroutine(Hop());\n"
        "    body.Move(Vector3.up * rise * Time.deltaTime);\n}\n");
    // The wait ends after Update on the frame at 0.3 s, which is the fourth.
    assert_near(apex_at(10), 4 * 4 * 0.1, 1e-9);
}

TEST(a_coroutine_is_stopped_by_its_handle_and_not_by_cancel_invoke) {
    static const struct {
        const char *stop;
        int frames;
    } cases[] = {{"StopCoroutine(early)", 6}, {"StopCoroutine(late)", 4}, {"CancelInvoke()", 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *members = text_create(
            "public CharacterController body;\nfloat rise;\nCoroutine early, late;\n"
            "IEnumerator Early() { yield return new WaitForSeconds(0.24f); rise = -4; }\n"
            "IEnumerator Late() { yield return new WaitForSeconds(0.44f); rise = -4; }\n"
            "void Update() {\n    if (Input.GetButtonDown(\"Jump\")) {\n"
            "        rise = 4; early = StartCoroutine(Early()); late = StartCoroutine(Late()); "
            "%s;\n"
            "    }\n    body.Move(Vector3.up * rise * Time.deltaTime);\n}\n",
            cases[i].stop);
        write_behaviour(members);
        assert_near(apex_at(10), cases[i].frames * 4 * 0.1, 1e-9);
        free(members);
    }
}

TEST(a_script_may_hand_itself_to_a_helper) {
    write_behaviour("public Rigidbody body;\npublic float speed = 7;\n"
                    "class Legs { public void Push(Player owner, float share) {\n"
                    "    owner.body.velocity = Vector3.up * owner.speed * share; } }\n"
                    "Legs legs = new Legs();\n"
                    "void Update() { if (Input.GetButtonDown(\"Jump\")) legs.Push(this, 2); }\n");
    assert_near(apex_at(60), apex_with_gravity_first(14, 9.81, 50), 1e-9);
}

TEST(a_script_that_is_switched_off_gets_no_updates) {
    write_behaviour("public Rigidbody body;\n"
                    "void Update() {\n"
                    "    if (Input.GetButtonDown(\"Jump\")) { body.velocity = Vector3.up * 7; "
                    "enabled = false; }\n}\n"
                    "void FixedUpdate() { body.AddForce(Vector3.down * 50); }\n");
    assert_near(apex_at(60), apex_with_gravity_first(7, 9.81, 50), 1e-9);
}

TEST(set_changes_a_field_but_only_a_copy_of_a_property) {
    write_behaviour(
        "public Rigidbody body;\nVector3 launch;\n"
        "void Update() {\n    if (!Input.GetButtonDown(\"Jump\")) return;\n"
        "    launch.Set(0, 7, 0); body.velocity = launch; body.velocity.Set(0, 20, 0);\n}\n");
    assert_near(apex_at(60), apex_with_gravity_first(7, 9.81, 50), 1e-9);
}

TEST(a_layer_has_the_name_that_the_project_gives_its_number) {
    write_behaviour(
        "bool stands;\n"
        "void OnCollisionEnter2D(Collision2D other) { stands = other.gameObject.layer == 1; }\n"
        "void Update() {\n    if (stands && Input.GetButtonDown(\"Jump\"))\n"
        "        GetComponent<Rigidbody2D>().velocity = Vector2.up * 7;\n}\n");
    write_prefab("--- !u!50 &3\nRigidbody2D:\n", "");
    write_file("ProjectSettings/TagManager.asset",
               YAML "--- !u!78 &1\nTagManager:\n  layers:\n  - Default\n  - Ground\n");
    assert_near(apex_at(60), apex_with_gravity_first(7, 9.81, 50), 1e-9);
    expect_exit(
        2, "sed -i s/Ground/Water/ ProjectSettings/TagManager.asset; jumpbench sweep --game .");
}

TEST(an_overload_is_picked_by_the_type_of_its_argument) {
    static const struct {
        const char *argument;
        double speed;
    } cases[] = {{"2", 3}, {"2f", 4}, {"Vector3.up", 5}, {"true", 6}, {"\"high\"", 7}, {"this", 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *members =
            text_create("public Rigidbody body;\nclass Enemy {}\n"
                        "void Launch(float speed) { body.velocity = Vector3.up * speed; }\n"
                        "void Jump(Enemy a) { Launch(2); }\nvoid Jump(float a) { Launch(4); }\n"
                        "void Jump(int a) { Launch(3); }\nvoid Jump(Vector3 a) { Launch(5); }\n"
                        "void Jump(bool a) { Launch(6); }\nvoid Jump(string a) { Launch(7); }\n"
                        "void Jump(Player a) { Launch(8); }\n"
                        "void Update() { if (Input.GetButtonDown(\"Jump\")) Jump(%s); }\n",
                        cases[i].argument);
        write_behaviour(members);
        assert_near(apex_at(60), apex_with_gravity_first(cases[i].speed, 9.81, 50), 1e-9);
        free(members);
    }
}

TEST(an_overload_that_cannot_be_told_is_refused_if_the_jump_depends_on_it) {
    write_behaviour("public Rigidbody body;\nfloat speed = 7, volume;\n"
                    "void Play(int clip) { volume = 1; }\nvoid Play(string clip) { volume = 2; }\n"
                    "void Update() {\n    if (!Input.GetButtonDown(\"Jump\")) return;\n"
                    "    Play(Sounds.Hop);\n    body.velocity = Vector3.up * speed;\n}\n");
    assert_near(apex_at(60), apex_with_gravity_first(7, 9.81, 50), 1e-9);
    expect_exit(2, "sed -i 's/volume = /speed = /' Assets/Player.cs; jumpbench sweep --game .");
    assert_has(last.err, "one of several overloads");
}

TEST(the_last_of_many_overloads_counts_too) {
    write_behaviour("public Rigidbody body;\nfloat speed = 7;\n"
                    "void Play(int clip) {}\nvoid Play(string clip) {}\nvoid Play(bool clip) {}\n"
                    "void Play(float clip) {}\nvoid Play(Sounds clip) { speed = 20; }\n"
                    "void Update() {\n    if (!Input.GetButtonDown(\"Jump\")) return;\n"
                    "    Play(Sounds.Hop);\n    body.velocity = Vector3.up * speed;\n}\n");
    expect_exit(2, "jumpbench sweep --game .");
    assert_has(last.err, "one of several overloads");
}

TEST(a_constant_force_adds_to_gravity) {
    write_behaviour("void Update() {\n    if (Input.GetButtonDown(\"Jump\"))\n"
                    "        GetComponent<Rigidbody>().velocity = Vector3.up * 7;\n}\n");
    write_prefab("--- !u!54 &3\nRigidbody:\n  m_Mass: 2\n",
                 "--- !u!75 &5\nConstantForce:\n  m_GameObject: {fileID: 1}\n"
                 "  m_Force: {x: 0, y: -10, z: 0}\n");
    expect_exit(0, "sed -i '/component: {fileID: 4}/{p; s/4/5/}' Assets/Hero.prefab");
    assert_near(apex_at(60), apex_with_gravity_first(7, 9.81 + 10.0 / 2, 50), 1e-9);
    expect_exit(0, "echo '  m_Enabled: 0' >>Assets/Hero.prefab");
    assert_near(apex_at(60), apex_with_gravity_first(7, 9.81, 50), 1e-9);
    expect_exit(2, "sed -i 's/void Update() {/& GetComponent<ConstantForce>().enabled = true;/' "
                   "Assets/Player.cs; jumpbench sweep --game .");
    assert_has(last.err, "changes a ConstantForce");
}

RUN_TESTS(CASE(an_overload_is_picked_by_the_type_of_its_argument),
          CASE(an_overload_that_cannot_be_told_is_refused_if_the_jump_depends_on_it),
          CASE(the_last_of_many_overloads_counts_too), CASE(a_constant_force_adds_to_gravity),
          CASE(a_controller_falls_short_by_the_frame_rate),
          CASE(a_scene_overrides_a_prefab_which_overrides_the_script),
          CASE(a_rigidbody_steps_at_the_fixed_timestep), CASE(the_input_system_calls_its_handler),
          CASE(a_transform_may_be_moved_by_hand),
          CASE(a_script_with_no_project_says_that_a_scene_may_override_it),
          CASE(a_curve_is_refused_at_its_line),
          CASE(a_setting_that_no_file_gives_is_listed_as_assumed), CASE(a_coroutine_waits),
          CASE(a_coroutine_is_stopped_by_its_handle_and_not_by_cancel_invoke),
          CASE(a_script_may_hand_itself_to_a_helper),
          CASE(a_script_that_is_switched_off_gets_no_updates),
          CASE(set_changes_a_field_but_only_a_copy_of_a_property),
          CASE(a_layer_has_the_name_that_the_project_gives_its_number))
