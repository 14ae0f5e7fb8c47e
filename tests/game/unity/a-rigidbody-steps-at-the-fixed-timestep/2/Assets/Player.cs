using UnityEngine;
public class Player : MonoBehaviour {
void Update() {
    if (Input.GetKeyDown(KeyCode.Space))
        GetComponent<Rigidbody2D>().AddForce(Vector2.up * 30, ForceMode2D.Impulse);
}
}
