using UnityEngine;
public class Hero : MonoBehaviour {
    public CharacterController body;
    public float stick = 3f, jumpHeight = 3f, gravity = -20f;
    float rise;
    void Update() {
        if (body.isGrounded) rise = -stick;
        if (body.isGrounded && Input.GetButtonDown("Jump")) rise = Mathf.Sqrt(-2f * gravity * jumpHeight);
        rise += gravity * Time.deltaTime;
        body.Move(Vector3.up * rise * Time.deltaTime);
    }
}
