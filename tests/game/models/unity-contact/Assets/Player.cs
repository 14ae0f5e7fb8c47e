using UnityEngine;

public class Player : MonoBehaviour {
    Rigidbody2D body;
    Collider2D own;
    RaycastHit2D[] hits = new RaycastHit2D[1];
    bool holds, isInFloor;

    void Start() {
        body = GetComponent<Rigidbody2D>();
        own = GetComponent<BoxCollider2D>();
        @START@;
    }

    void OnTriggerEnter2D(Collider2D other) { isInFloor = true; }
    void OnCollisionStay2D(Collision2D contact) { holds = @VALUE@; }

    void Update() {
        if (Input.GetButtonDown("Jump")) body.velocity = Vector2.up * (holds ? 5 : 2);
    }
}
