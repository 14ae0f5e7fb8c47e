using UnityEngine;
public class Player : MonoBehaviour {
public Rigidbody body;
class Enemy {}
void Launch(float speed) { body.velocity = Vector3.up * speed; }
void Jump(Enemy a) { Launch(2); }
void Jump(float a) { Launch(4); }
void Jump(int a) { Launch(3); }
void Jump(Vector3 a) { Launch(5); }
void Jump(bool a) { Launch(6); }
void Jump(string a) { Launch(7); }
void Jump(Player a) { Launch(8); }
void Update() { if (Input.GetButtonDown("Jump")) Jump(this); }
}
