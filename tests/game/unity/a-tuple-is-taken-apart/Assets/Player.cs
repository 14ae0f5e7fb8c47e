using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;


public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    float g = 20f;

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { (vy, g) = (10f, 40f); }
        vy -= g * Time.deltaTime;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
