using UnityEngine;
public class Player : MonoBehaviour {
void Update() {
    if (Input.GetButtonDown("Jump"))
        GetComponent<Rigidbody>().velocity = Vector3.up * 7;
}
}
