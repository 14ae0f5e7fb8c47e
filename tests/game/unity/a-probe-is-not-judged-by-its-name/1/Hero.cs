using UnityEngine;
public class Hero : MonoBehaviour {
    public Rigidbody2D body;
    public LayerMask groundMask;
    void Update() {
        /* A line of a comment:
#if NEVER
        */
        bool rests = Physics2D.OverlapCircle(transform.position, 0.1f, groundMask);
        if (Input.GetButtonDown("Jump")) body.velocity = Vector2.up * (rests ? 10f : 3f);
    }
}
