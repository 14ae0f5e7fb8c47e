using UnityEngine;
public class Player : MonoBehaviour {
public Rigidbody body;
float speed = 7;
void Play(int clip) {}
void Play(string clip) {}
void Play(bool clip) {}
void Play(float clip) {}
void Play(Sounds clip) { speed = 20; }
void Update() {
    if (!Input.GetButtonDown("Jump")) return;
    Play(Sounds.Hop);
    body.velocity = Vector3.up * speed;
}
}
