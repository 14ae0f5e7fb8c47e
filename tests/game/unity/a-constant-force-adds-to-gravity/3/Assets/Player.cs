using UnityEngine;
public class Player : MonoBehaviour {
void Update() { GetComponent<ConstantForce>().enabled = true;
    if (Input.GetButtonDown("Jump"))
        GetComponent<Rigidbody>().velocity = Vector3.up * 7;
}
}
