// A rule, a log and a script, for the page's tests and benchmarks.
export const EULER =
  "const jump = 7, gravity = 20\nlaunch { v = jump }\nif (released) v *= 0.5\nv -= gravity*dt\ny += v*dt";
export const LOG = `dt_µs\n${Array.from({ length: 300 }, (_, frame) => (frame % 100 === 50 ? 200000 : 16000)).join("\n")}\n`;
export const CSHARP = `using UnityEngine;
public class Hero : MonoBehaviour {
    public CharacterController body;
    public float jumpHeight = 2f;
    Vector3 motion;
    void Update() {
        if (body.isGrounded && motion.y < 0) motion.y = -1f;
        if (Input.GetButtonDown("Jump") && body.isGrounded) motion.y = Mathf.Sqrt(40f * jumpHeight);
        motion.y -= 20f * Time.deltaTime;
        body.Move(motion * Time.deltaTime);
    }
}
`;
