using UnityEngine;
public class Player : MonoBehaviour {
    public CharacterController body;
    [SerializeField] float jumpHeight = 2f;
    const float Pull = -20f;
    Vector3 motion;
    void Update() {
        if (body.isGrounded && motion.y < 0) motion.y = -1f;
        if (Input.GetButtonDown("Jump") && body.isGrounded)
            motion.y = Mathf.Sqrt(-2f * Pull * jumpHeight);
        motion.y += Pull * Time.deltaTime;
        body.Move(motion * Time.deltaTime);
    }
}
