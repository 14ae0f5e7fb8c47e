using UnityEngine;
using UnityEngine.Events;
using UnityEngine.InputSystem;

public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;

    void OnJump(InputValue value) { if (cc.isGrounded) vy = 10f * value.Get<float>(); }

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        vy -= 20f * Time.deltaTime;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
